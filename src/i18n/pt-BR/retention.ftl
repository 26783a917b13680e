### Apagar sessões antigas automaticamente.

meaning-retention-erase-after = Apaga uma sessão entregue após este tempo desde a última alteração. Sem valor, nenhuma é apagada.
meaning-retention-erase-unfinished-after = Apaga uma sessão que nunca terminou após este tempo desde a última alteração. Sem valor, nenhuma é apagada.
takes-retention-period = { $field } aceita um prazo de 7 dias a dez anos, com a unidade em inglês, como "400d", "18 months" ou "2 years". A unidade "m" significa minutos, e é recusada aqui. Para não apagar nada, omita a configuração.

retention-due = Sessões que um servidor com estas configurações apaga agora: { $due }. Antigas o bastante, mas preservadas: { $spared }.
retention-open-concern = Preservadas por um aviso de risco de que ninguém deu ciência: { $count }.
retention-undelivered = Preservadas por uma entrega que não foi concluída nem cancelada: { $count }. `organizer queue list` mostra o motivo.
retention-awaits-mark = Preservadas até que um professor dê a nota, ou desative as notas da atividade: { $count }.
retention-mark-not-in-gradebook = Preservadas por uma nota que não chegou ao livro de notas: { $count }. A página da turma diz o motivo.
retention-awaits-closing = Preservadas até serem entregues no encerramento da atividade: { $count }.
retention-signed-in = Preservadas enquanto o estudante está conectado e pode continuar escrevendo: { $count }.
retention-never-ended = Preservadas porque nunca terminaram, e retention.erase_unfinished_after não está definido: { $count }.
retention-other-attempt = Preservadas enquanto outra tentativa do mesmo estudante na atividade é mantida: { $count }.

erase-expired = Sessões deste estudante que o prazo de retenção já havia apagado: { $count }. Os arquivos e as cópias delas estão incluídos aqui.
restore-expired = Sessões apagadas pelo prazo de retenção desde o backup: { $count }. Elas continuam apagadas, a menos que você antes aumente ou remova as configurações de [retention].
restore-returning = Sessões apagadas pelo prazo de retenção desde o backup, que voltam porque as configurações agora as mantêm: { $count }.
