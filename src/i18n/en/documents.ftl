## A teacher's file that cannot be read. A teacher gets these words as they are.

document-too-large = This file is larger than { $most } MB. Save it without its pictures, or save only the pages that you need.
document-too-much-text = This file has more than 1.5 MB of text, which is about 500 pages. Save only the pages that you need, and try again.
document-too-complex = This file is too large or too complex inside to be read. Save only the pages that you need, or copy its text and paste it.
document-empty = This file has no text in it. Check that it is the right one.
document-scan = This file has no text that can be read. It seems to be a scan, or pictures of pages. Use the document that it was made from, or run text recognition (OCR) on it first.
document-locked = This file is locked with a password. Open it, save a copy with no password, and use that copy.
document-damaged = This file cannot be read, and may be damaged. Open it and save it again, or copy its text and paste it.
document-not-unicode = This text file is not saved as UTF-8, so its accents could come out wrong. Save it again with the encoding UTF-8, or copy its text and paste it.
document-old-word = This file is in Word's older format (.doc). Save it as a Word document (.docx) or a PDF, and use that.
document-other-word-processor = This file is in a format that cannot be read here (.odt or .rtf). Save it as a Word document (.docx) or a PDF, and use that.
document-spreadsheet = This file is a spreadsheet. Save it as a PDF, or copy its cells and paste them.
document-slides = This file is a slide show. Save it as a PDF, and use that.
document-picture = This file is a picture, and the text in a picture cannot be read. Use a PDF, a Word document (.docx) or a text file.
document-web-page = This file is a web page. Open it in your browser, print it to a PDF, and use that.
document-unknown-format = This file is in a format that cannot be read here. Use a PDF, a Word document (.docx), or a text or Markdown file in UTF-8.

## What the text of a file may lack

document-pages-without-text = { $count ->
    [one] Page { $pages } has little or no text. If it is a scan or a picture, its words are missing here.
   *[other] Pages { $pages } have little or no text. If they are scans or pictures, their words are missing here.
}
document-pages-partly-read = { $count ->
    [one] Some or all of page { $pages } could not be read. Compare the text with your file.
   *[other] Some or all of pages { $pages } could not be read. Compare the text with your file.
}
document-pages-with-formulas = { $count ->
    [one] Check the formulas from page { $pages }. Fractions and roots lose their shape when they are read from a PDF.
   *[other] Check the formulas from pages { $pages }. Fractions and roots lose their shape when they are read from a PDF.
}
document-has-pictures = The file has pictures, charts or inserted objects, which were left out. Type in any words or formulas from them that matter.
document-has-hidden-text = The file has text that is marked as hidden, which was left out.
document-has-unknown-symbols = Some symbols could not be read. Each is shown as �.
