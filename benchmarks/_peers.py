"""Map a folder of CSV tables to N-Triples with a peer, and print the CPU seconds that took.

python _peers.py morph|maplib FOLDER. Runs in the peers' own environment, which lacks ColWordNet.
shapes.json has, for each table, its columns' predicates and kinds.
"""

import json
import sys
import time
from pathlib import Path

XSD = "http://www.w3.org/2001/XMLSchema#"
RML_TERMS = {
    "iri": "rml:termType rml:IRI",
    "en": 'rml:language "en"',
    "string": "rml:termType rml:Literal",
    "decimal": f"rml:datatype <{XSD}decimal>",
    "integer": f"rml:datatype <{XSD}integer>",
}


def morph(folder, shapes):
    import runpy

    import morph_kgc  # noqa: F401 (imports are not timed)

    rules = ["@prefix rml: <http://w3id.org/rml/> ."]
    for name, columns in shapes.items():
        maps = [
            f"rml:predicateObjectMap [ rml:predicate <{predicate}> ; rml:objectMap [ "
            + (f"rml:constant <{constant}>" if constant else f'rml:reference "c{n}" ; {RML_TERMS[kind]}')
            + " ] ]"
            for n, (predicate, kind, constant) in enumerate(columns)
        ]
        rules.append(
            f'<urn:map:{name}> a rml:TriplesMap ; rml:logicalSource [ rml:source "{folder / name}.csv" ; '
            'rml:referenceFormulation rml:CSV ] ; rml:subjectMap [ rml:reference "s" ; rml:termType rml:IRI ] ; '
            f"{' ; '.join(maps)} ."
        )
    (folder / "rules.ttl").write_text("\n".join(rules))
    (folder / "morph.ini").write_text(
        f"[CONFIGURATION]\noutput_file={folder / 'morph.nt'}\nnumber_of_processes=1\nlogging_level=ERROR\nna_values=\n"
        f"[Source]\nmappings={folder / 'rules.ttl'}\n"
    )
    sys.argv = ["morph_kgc", str(folder / "morph.ini")]
    start = time.process_time()
    runpy.run_module("morph_kgc", run_name="__main__")
    return time.process_time() - start


def maplib(folder, shapes):
    import polars as pl
    from maplib import IRI, Model, Parameter, RDFType, Template, Triple, Variable

    types = {"iri": RDFType.IRI, "en": RDFType.Literal("http://www.w3.org/1999/02/22-rdf-syntax-ns#langString")}
    start, model = time.process_time(), Model()
    for name, columns in shapes.items():
        frame = pl.read_csv(folder / f"{name}.csv", infer_schema=False)
        parameters, triples = [Parameter(Variable("s"), rdf_type=RDFType.IRI)], []
        for n, (predicate, kind, constant) in enumerate(columns):
            column = f"c{n}"
            triples.append(Triple(Variable("s"), IRI(predicate), IRI(constant) if constant else Variable(column)))
            if not constant:
                parameters.append(Parameter(Variable(column), rdf_type=types.get(kind) or RDFType.Literal(XSD + kind)))
            if kind == "en":
                text = pl.col(column).alias("<http://www.w3.org/1999/02/22-rdf-syntax-ns#langString>")
                frame = frame.with_columns(pl.struct(text, l=pl.lit("en")).alias(column))
            elif kind in ("integer", "decimal"):
                frame = frame.with_columns(pl.col(column).cast(pl.Int64 if kind == "integer" else pl.Decimal(38, 12)))
        model.map(Template(IRI(f"urn:map:{name}"), parameters, triples), frame)
    model.write(folder / "maplib.nt", format="ntriples")
    return time.process_time() - start


if __name__ == "__main__":
    tables = Path(sys.argv[2])
    print({"morph": morph, "maplib": maplib}[sys.argv[1]](tables, json.loads((tables / "shapes.json").read_text())))
