from importlib import import_module

import click


class Evaluations(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return ["edges", "confidence", "checker", "classifier", "annotator", "retrofit"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        known = cmd_name in self.list_commands(ctx)
        return import_module(f"colwordnet.cli.evaluate_{cmd_name}").command if known else None


@click.group("evaluate", cls=Evaluations)
def command() -> None:
    """Measure quality on labelled data."""
