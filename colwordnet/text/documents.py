"""The text of Word and PDF files."""

import io
import logging
import zipfile

from colwordnet.errors import ColWordNetError

MAX_UNPACKED_BYTES = 200 << 20  # of a Word file
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"  # a text box is stored twice
_RUNS = "./w:r | ./*[not(self::w:del or self::w:moveFrom or self::w:r)]//w:r"  # with tracked changes accepted


def docx_text(data: bytes, name: str) -> str:
    """The paragraphs of the body, with those of tables and text boxes. A blank line follows each."""
    from docx import Document

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size <= MAX_UNPACKED_BYTES:
            paragraphs = Document(io.BytesIO(data)).element.body.xpath(_PARAGRAPHS)
            return "".join("".join(run.text for run in each.xpath(_RUNS)) + "\n\n" for each in paragraphs)
    except Exception as error:  # a damaged file can fail anywhere in the ZIP, XML and Word readers
        raise ColWordNetError(f"{name} is not a .docx file, or is damaged or locked: {error}") from error
    raise ColWordNetError(f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB.")


def pdf_text(data: bytes, name: str) -> str:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.ERROR)  # it warns of each flaw that it mends
    try:
        text = "".join(page.extract_text().rstrip() + "\n" for page in PdfReader(io.BytesIO(data)).pages)
    except Exception as error:  # pypdf raises errors of many kinds
        raise ColWordNetError(f"{name} is not a PDF file, or is damaged or locked: {error}") from error
    if not text.strip():
        raise ColWordNetError(f"{name} has no text. If it is a scan, put it through character recognition first.")
    return text.replace("\0", "").encode(errors="replace").decode()
