"""Rows as the bytes of a file, written by other libraries than those that read them."""

import csv
import io

import openpyxl
import xlwt
from odf import opendocument, table, text


def as_csv(rows, separator=",", **options):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator, **options).writerows(rows)
    return buffer.getvalue()


def saved(workbook):
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


def as_xlsx(*sheets):
    workbook = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = workbook.create_sheet(f"Tab {'ABC'[number]}")
        for row in rows:
            sheet.append(row)
    return saved(workbook)


def as_xls(rows):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Names")
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            sheet.write(down, across, cell)
    return saved(workbook)


def as_ods(rows):
    document, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Names")
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for value in row:
            line.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=str(value)))
    document.spreadsheet.addElement(sheet)
    return saved(document)
