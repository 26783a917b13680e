## Input

takes-text = { $field } aceita texto.
takes-some-text = { $field } aceita texto que não esteja vazio.
takes-shorter-text = { $field } aceita no máximo { $most } caracteres.
takes-count = { $field } aceita um número inteiro, a partir de 1.
takes-whole-number = { $field } aceita um número inteiro de { $least } a { $most }.
takes-probability = { $field } aceita um número de 0 a 1.
takes-one-of = { $field } aceita um destes valores: { $names }.
takes-object = { $field } aceita um objeto JSON.
takes-number = { $field } aceita um número.
takes-number-between = { $field } aceita um número de { $least } a { $most }.
takes-list = { $field } aceita uma lista.
takes-fewer-items = { $field } aceita no máximo { $most } itens.
field-missing = Falta { $field }.
field-unreadable = Não foi possível ler { $field }: { $cause }
takes-time = { $field } aceita uma data ou um horário, como 2026-03-02 ou 2026-03-02T14:30:00Z.
takes-uuid = { $field } aceita um UUID, como 0198c5de-7a3b-7c41-9e02-5b1f6d8a4c77.
takes-cursor = cursor aceita o next_cursor da página anterior.
too-large = { $field } aceita no máximo { $kib } KiB.
takes-wait = wait aceita uma duração de até um minuto, como "30s".
session-is-full = A sessão está cheia: ela comporta no máximo { $mib } MiB de mensagens. Ela ainda pode ser encerrada e entregue. Continue em uma nova sessão.
too-many-at-once = Uma credencial pode ter { $most } solicitações desse tipo em andamento ao mesmo tempo. Espere uma terminar e envie de novo.
too-deep = { $field } aceita no máximo { $levels } níveis de objetos e listas.
key-is-the-analysts = metadata.{ $key } é um dos campos do analista. Envie-o com SaveMessage::analysis.
too-many-values = body aceita no máximo { $most } valores JSON.
fields-disagree = { $field } e { $other } são diferentes. Envie apenas um dos dois.
not-json = A requisição não é um JSON válido, em { $field }: { $cause }.
not-unicode = { $field } não é texto Unicode. Use a codificação UTF-8.
half-a-character = { $field } não é texto Unicode: contém metade de um par substituto, como quando um emoji é cortado ao meio. Envie caracteres inteiros.
body-incomplete = O corpo não chegou inteiro. Envie a requisição de novo.
nothing-to-correct = Não há o que corrigir. Envie student (external_id, name, email) ou chapter (id, title, course_id, content).
student-id-is-fixed = student.id não pode ser alterado: uma sessão fica com o seu estudante.
backfill-needs-destination = Com backfill, destination aceita um destino ativo nas configurações: { $names }.
cancel-needs-target = Diga o que cancelar: session_id (--session), destination (--destination) ou ambos.
export-payload-differs = export_payload.conversation não é a conversa armazenada. Omita export_payload para entregar a armazenada.

## Callers

credential-missing = Envie uma chave ou um token de sessão no cabeçalho Authorization: Bearer CHAVE.
credential-unknown = Essa chave ou esse token de sessão está errado, ou foi revogado.
sign-in-ended = O acesso expirou, ou a chave dele foi revogada. Entre de novo.
websocket-only = Esta rota só aceita um websocket. Atrás de um proxy, repasse os cabeçalhos Upgrade e Connection.
role-may-not = Uma chave com o papel { $role } não pode fazer isso.
token-may-not = Um token de sessão não pode fazer isso. Ele lê a própria sessão, faz os turnos dela e salva mensagens do estudante, sem metadata.
teacher-may-not = O token de professor abre uma única atividade e não permite isso.
assistant-may-not = Só quem pode editar o curso pode alterar esta atividade.
not-a-launch-token = Só o token de um acesso pelo Moodle pode ser renovado ou encerrado.
ticket-spent = Este endereço já foi usado ou é antigo demais. Abra a atividade de novo pelo seu curso.
token-ended = Seu acesso foi encerrado. Abra a atividade de novo pelo seu curso.
rate-limited = Um token de sessão pode gravar { $most } vezes por minuto. Aguarde e envie de novo.
origin-not-allowed = Páginas dessa origem não podem fazer esta chamada. Inclua a origem na configuração allowed_origins.
route-unknown = Essa rota não existe. /openapi.json lista todas.
method-not-allowed = Esta rota só aceita { $methods }.
key-unknown = Nenhuma chave tem esse id. `organizer key list` mostra todas.

## Sessions

session-not-found = Essa sessão não existe.
session-exists = Esse session_id pertence a outro estudante. Escolha outro ou omita-o.
session-empty = A sessão não tem mensagem do estudante, então não há o que finalizar.
restart-needs-end = A sessão não terminou. Encerre-a primeiro.
session-is-replaced = A atividade mudou desde que esta página foi aberta. Abra-a de novo pelo seu curso.
launch-ids-are-fixed = Esta sessão veio de um acesso por LTI, então o usuário e o curso do Moodle não podem ser alterados.
activity-has-no-plan = A atividade ainda não tem uma pergunta.
session-has-ended = A sessão terminou e não aceita novas mensagens. A linha do tempo guarda esta, a menos que muitas já tenham sido recusadas.
session-not-completed = A sessão não terminou. Finalize-a primeiro.
slot-is-taken = O turno { $turn } já tem outra mensagem de { $role }, e uma mensagem nunca é editada. Esta fica guardada na linha do tempo.
turn-out-of-range = turn_number aceita um número inteiro de 1 a { $last } nesta sessão.
trial-is-not-delivered = A sessão é um ensaio, e um ensaio nunca é entregue.

## Transcripts

transcript-title-socratic = Sessão de tutoria: { $student }
transcript-title-research = Sessão de pesquisa: { $student }
transcript-chapter = Capítulo
transcript-started = Início
transcript-duration = Duração
transcript-not-ended = não terminou
transcript-words = Palavras
transcript-word-counts = estudante { $student }, { $speaker } { $tutor }
transcript-response-time = Tempo médio de resposta
transcript-question = Pergunta
transcript-turn = Turno { $turn }
transcript-version = Versão { $version }, do turno { $turn }. Escrita por um modelo, a partir da conversa.
transcript-student = Estudante
transcript-tutor = Tutor
transcript-facilitator = Facilitador
transcript-no-message = sem mensagem
transcript-findings = Observações do analista
transcript-mean-probability = Probabilidade média de escrita por IA
transcript-flags = Sinalizações
transcript-no-flags = nenhuma
transcript-caveat = São estimativas de um detector automático. Podem estar erradas e não provam nada.
transcript-finding = Analista: { $finding }
transcript-probability = probabilidade de IA { $percent }
transcript-verdict = veredito { $verdict }
transcript-confidence = confiança { $confidence }
transcript-flagged = sinalizações { $flags }
transcript-footer = Sessão { $session } do Organizer. Horários em { $zone }.

## Em palavras simples, para estudantes e professores

plain-server-trouble = Algo deu errado no servidor da escola. Tente de novo daqui a pouco. Se continuar, avise quem cuida dele.
plain-server-busy = O servidor está muito ocupado. Tente de novo daqui a pouco.
student-no-model = A IA ainda não foi configurada, por isso não pode responder. Avise seu professor.
student-too-long = Essa mensagem é longa demais para enviar. Encurte-a e envie de novo.
student-session-full = Esta conversa está cheia e não tem espaço para essa mensagem. O que você enviou antes está salvo. Entregue-a ou peça ao seu professor para encerrá-la.
student-too-fast = Você está enviando mensagens muito depressa. Espere um pouco e continue.
student-overtaken = A conversa já tem outra mensagem neste ponto, talvez de outra janela.
student-nothing-to-hand-in = Escreva pelo menos uma mensagem antes de entregar.
form-empty = Preencha “{ $field }”.
form-too-long = O campo “{ $field }” está longo demais. Encurte-o e salve de novo.
form-too-large = Os textos estão longos demais. Encurte o maior e salve de novo.
form-number = O campo “{ $field }” deve ser um número inteiro de { $least } a { $most }.
form-wrong = O campo “{ $field }” não pode ser salvo como está. Confira e salve de novo.
home-title = O Organizer está no ar
home-how = Estudantes e professores não entram por aqui. Abra a atividade pelo seu curso, ou use o link que seu professor enviou.
home-dashboard = Painel de operação
