title = Avisos de risco sobre estudantes
key = Chave de proteção
key-hint = Quem administra o Organizer na sua escola fornece esta chave. A página a esquece quando você fecha a aba.
sign-in = Entrar
wrong-key = Essa chave não abre esta página. Confira se ela está completa, ou peça uma nova.
none-open = Nenhum aviso de risco está aberto.
earlier = Com ciência recente
limits = O Organizer deixa passar alguns estudantes em perigo, e alguns avisos são alarmes falsos. Ele não substitui as pessoas que conhecem os estudantes.
