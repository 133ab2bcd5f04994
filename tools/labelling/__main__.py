import click

from labelling.entries import entries
from labelling.judging import judging
from labelling.mistakes import mistakes
from labelling.senses import senses

click.Group(
    help="Cut batches into FOLDER/batches, and merge FOLDER/answers.", commands=[entries, senses, mistakes, judging]
)()
