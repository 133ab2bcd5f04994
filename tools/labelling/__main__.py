import click

from labelling.entries import entries
from labelling.heads import heads
from labelling.judging import judging
from labelling.mistakes import mistakes
from labelling.senses import senses
from labelling.ties import ties
from labelling.translations import translations

STEPS = [entries, senses, heads, mistakes, judging, ties, translations]
click.Group(help="Cut batches into FOLDER/batches, and merge FOLDER/answers.", commands=STEPS)()
