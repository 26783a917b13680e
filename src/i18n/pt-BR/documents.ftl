## A teacher's file that cannot be read. A teacher gets these words as they are.

document-too-large = Este arquivo tem mais de { $most } MB. Salve-o sem as imagens, ou salve só as páginas de que você precisa.
document-too-much-text = Este arquivo tem mais de 1,5 MB de texto, o que dá cerca de 500 páginas. Salve só as páginas de que você precisa e tente de novo.
document-too-complex = O conteúdo deste arquivo é grande ou complexo demais para ser lido. Salve só as páginas de que você precisa, ou copie e cole o texto.
document-empty = Este arquivo não tem texto. Confira se é o arquivo certo.
document-scan = Este arquivo não tem texto que possa ser lido. Parece ser uma digitalização, ou imagens de páginas. Use o documento original, ou passe-o antes por um reconhecimento de texto (OCR).
document-locked = Este arquivo está protegido por senha. Abra-o, salve uma cópia sem senha e use essa cópia.
document-damaged = Não foi possível ler este arquivo, que pode estar danificado. Abra-o e salve-o de novo, ou copie e cole o texto.
document-not-unicode = Este arquivo de texto não foi salvo em UTF-8, e os acentos poderiam sair errados. Salve-o de novo com a codificação UTF-8, ou copie e cole o texto.
document-old-word = Este arquivo está no formato antigo do Word (.doc). Salve-o como documento do Word (.docx) ou PDF e use o novo arquivo.
document-other-word-processor = Este arquivo está em um formato que não pode ser lido aqui (.odt ou .rtf). Salve-o como documento do Word (.docx) ou PDF e use o novo arquivo.
document-spreadsheet = Este arquivo é uma planilha. Salve-o como PDF, ou copie e cole as células.
document-slides = Este arquivo é uma apresentação de slides. Salve-o como PDF e use o novo arquivo.
document-picture = Este arquivo é uma imagem, e o texto de uma imagem não pode ser lido. Use um PDF, um documento do Word (.docx) ou um arquivo de texto.
document-web-page = Este arquivo é uma página da web. Abra-o no navegador, imprima-o em PDF e use o novo arquivo.
document-unknown-format = Este arquivo está em um formato que não pode ser lido aqui. Use um PDF, um documento do Word (.docx), ou um arquivo de texto ou Markdown em UTF-8.

## What the text of a file may lack

document-pages-without-text = { $count ->
    [one] A página { $pages } tem pouco ou nenhum texto. Se ela for uma digitalização ou uma imagem, as palavras dela não estão aqui.
   *[other] As páginas { $pages } têm pouco ou nenhum texto. Se elas forem digitalizações ou imagens, as palavras delas não estão aqui.
}
document-pages-partly-read = { $count ->
    [one] Não foi possível ler a página { $pages }, ou parte dela. Compare o texto com o seu arquivo.
   *[other] Não foi possível ler as páginas { $pages }, ou parte delas. Compare o texto com o seu arquivo.
}
document-pages-with-formulas = { $count ->
    [one] Confira as fórmulas da página { $pages }. Frações e raízes perdem a forma quando são lidas de um PDF.
   *[other] Confira as fórmulas das páginas { $pages }. Frações e raízes perdem a forma quando são lidas de um PDF.
}
document-has-pictures = O arquivo tem imagens, gráficos ou objetos inseridos, que ficaram de fora. Digite as palavras ou fórmulas deles que forem importantes.
document-has-hidden-text = O arquivo tem texto marcado como oculto, que ficou de fora.
document-has-unknown-symbols = Não foi possível ler alguns símbolos. Cada um aparece como �.
