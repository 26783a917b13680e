## The queue

moodle-not-configured = Nenhum Moodle está configurado. Defina moodle.url e moodle.token.
export-in-progress = Uma tentativa de entrega desta sessão está em andamento ou prestes a começar. Tente de novo em instantes.
export-cancelled = Um administrador cancelou esta entrega. Um reenvio (replay) feito por um administrador a reinicia.
export-given-up = Esta entrega foi abandonada após as tentativas que falharam. Resolva a causa em last_error e peça a um administrador que a reenvie (replay).
export-interrupted = A tentativa foi interrompida. A entrega continua na fila.
export-paused = As entregas ao Moodle estão pausadas. Esta segue quando um administrador as retomar.
export-held = O Moodle está fora do ar ou recusa o Organizer, então as entregas estão retidas. Esta segue sozinha quando ele voltar.
export-must-wait = A entrega aguarda uma mensagem atrasada do estudante, ou a confirmação de uma gravação anterior. Depois segue sozinha.

## The server

overloaded = O Organizer tem mais trabalho em espera do que comporta. Nada foi gravado; envie de novo em instantes.
stopped = O Organizer está parando, ou uma parte dele parou. Envie a requisição de novo.
internal = Algo deu errado no Organizer. A causa está no log.
actor-down = Um dos atores do Organizer não está em execução. Se isso continuar, reinicie o processo.
needs-actix-system = O Organizer deve ser iniciado dentro de um System do actix, como o de #[actix::main].
cannot-listen = Não foi possível escutar em { $address }: { $cause }. Encerre o programa que ocupa a porta ou altere a configuração listen.
data-dir-unusable = Não foi possível usar a pasta { $folder }: { $cause }. Permita a gravação nela ou altere a configuração data_dir.
database-unavailable = O banco de dados não respondeu. Envie a requisição de novo: repetir é seguro.
database-cannot-open = Não foi possível abrir o banco de dados { $database }: { $cause }
database-needs-tls = database_url exige TLS, e esta compilação não tem. Compile o Organizer com --features postgres-tls.
database-is-newer = Uma versão mais nova do Organizer gravou este banco de dados. Use essa versão ou uma posterior.
database-is-older = Uma versão anterior do Organizer gravou este banco de dados. Inicie uma vez o servidor desta versão, que o atualiza.
database-missing = Não há banco de dados do Organizer em { $database }. Execute o comando na pasta do servidor, com o mesmo --config. `organizer serve` cria um novo.
database-being-restored = `organizer restore` está substituindo o banco de dados. Tente de novo quando ele terminar.

## Commands

serve-address = Endereço
serve-database = Banco de dados
serve-destination = Destino
serve-paused = { $place } (pausado)
serve-held = { $place } (retido)
serve-dashboard = Painel
serve-model = Modelo
serve-no-model = nenhum, por isso turnos são recusados
serve-needs-no-model = nenhum, e um tutor externo não precisa de um
serve-tutor = Tutor
serve-outside-tutor = agentes externos, que leem /v1/turns/waiting
serve-admin-key = Chave de admin
serve-admin-key-refused = nenhuma: este banco de dados não aceita o conteúdo de { $file }. `organizer key create --role admin` cria uma chave.

key-created = Chave { $id } criada, com o papel { $role }. Guarde-a agora: ela não será exibida de novo.
key-revoked = Chave { $id } revogada.

column-id = ID
column-role = PAPEL
column-created = CRIADA
column-revoked = REVOGADA
column-name = NOME
column-session = SESSÃO
column-student = ESTUDANTE
column-chapter = CAPÍTULO
column-started = INÍCIO
column-status = ESTADO
column-destination = DESTINO
column-failures = FALHAS
column-next-attempt = PRÓXIMA TENTATIVA
column-last-error = ÚLTIMO ERRO
column-issuer = EMISSOR
column-client = ID DO CLIENTE
column-deployments = IMPLANTAÇÕES
list-is-cut = Só aparecem os { $count } itens mais recentes. --limit mostra mais.

queue-replaying = Reenviando
queue-replayed = Entregas postas na fila de novo: { $count }. Um servidor em execução as enviará.
queue-cancelling = Cancelando
queue-cancelled = Entregas canceladas: { $count }.
queue-paused = Em pausa: { $names }.
queue-none-paused = Nenhum destino está em pausa.
queue-waits-for-settings = não configurado
queue-waits-for-resume = em pausa
queue-waits-for-recovery = retida
rewrite-progress = Gravando sessões
rewrite-done = Arquivos gravados em { $folder }: { $count }.
rewrite-paused = A pasta está em pausa, então nada foi gravado. Execute antes `organizer queue resume --destination folder`.

session-facts = Estado: { $status }. Estudante: { $student }. Usuário do Moodle: { $user }. Curso do Moodle: { $course }.
session-corrected = Corrigida.
session-corrected-now-replay = Corrigida. Para enviá-la, execute: organizer queue replay --session { $session }
session-corrected-too-late = Corrigida. Mas o Moodle já tem esta transcrição, e uma correção não a move.
report-progress = Gravando sessões
report-unwritable = Não foi possível gravar o relatório: { $cause }

backup-progress = Copiando, MiB
copy-progress = Copiando, linhas
copy-takes-url = --to aceita a URL de um banco PostgreSQL, que começa com postgres://.
copy-from-postgres = Estas configurações têm um database_url, e copy só lê SQLite. Se a mudança ainda não foi feita, defina-o depois da cópia. Para mudar de um servidor PostgreSQL para outro, use pg_dump.
copy-in-use = { $file } está em uso. Pare o servidor e qualquer outro programa que o tenha aberto.
copy-not-empty = { $database } já tem tabelas. Copie para um banco novo e vazio, em que nenhum servidor tenha sido iniciado.
copy-failed = Nada foi copiado: { $cause }
copy-done = { $rows } linhas de { $tables } tabelas foram copiadas e conferidas em { $database }.
copy-next = Defina database_url com essa URL, incluindo a senha se o servidor não tiver PGPASSWORD, e inicie o servidor. Não inicie outro em { $file }, pois ele repetiria entregas. Apague esse arquivo quando tudo estiver bem: as exclusões de dados não chegam mais a ele.
doctor-proxy = { $name } indica o proxy { $address }.
doctor-proxy-unusable = { $name } não é um endereço que o Organizer consiga usar. Escreva http://usuario:senha@host:porta, com códigos % para os sinais da senha, como %40 para @.
backup-done = { $from } copiado para { $file }. Sessões: { $count }.
backup-exists = { $file } já existe, e um backup não substitui nada. Indique um arquivo novo.
backup-failed = Não foi possível gravar o backup { $file }: { $cause }. Verifique se a pasta existe, aceita gravação e tem espaço.
backup-needs-pg-dump = O banco de dados é PostgreSQL, que tem ferramenta própria: pg_dump --format=custom --file=ARQUIVO DATABASE_URL

restore-checking = Verificando o backup
restore-progress = Restaurando
restore-needs-pg-restore = O banco de dados é PostgreSQL, que tem ferramenta própria: pg_restore --single-transaction --dbname=DATABASE_URL ARQUIVO
restore-in-use = Um servidor ou outro programa está com { $database } aberto, então nada foi restaurado. Encerre-o e execute o comando de novo.
restore-unfit = Não foi possível ler o backup { $file }: { $cause }. Nada foi restaurado.
restore-no-backup = { $file } não é um backup do Organizer. Nada foi restaurado.
restore-failed = Não foi possível restaurar o backup: { $cause }. Verifique se a pasta de dados aceita gravação e tem espaço para uma cópia dele.
restore-nothing-replaced = Não há banco de dados a substituir, então nada indica o que foi feito desde o backup. Apague de novo os estudantes e revogue de novo as chaves que você apagou ou revogou desde então.
restore-unreadable = Não foi possível ler o banco de dados atual ({ $cause }), então nada indica o que foi feito desde o backup. Apague de novo os estudantes e revogue de novo as chaves que você apagou ou revogou desde então.
restore-erased-sessions = Sessões apagadas desde o backup:
restore-erased-people = Pessoas apagadas desde o backup que ainda constam nas atividades e turmas dele: { $count }.
restore-revoked-keys = Chaves revogadas desde o backup:
restore-lost-keys = Chaves criadas desde o backup, que deixarão de funcionar:
restore-interventions = Feito desde o backup, para você repetir antes de retomar as entregas:
restore-was-cancelled = entrega para { $place } cancelada
restore-was-corrected = corrigida
restore-timeline-unreadable = Não foi possível listar as entregas canceladas e as sessões corrigidas desde o backup: { $cause }
restore-audit-log-unreadable = Não foi possível ler as entradas do registro de auditoria feitas desde o backup, e elas ficarão faltando: { $cause }
restore-needs-yes = Nada foi restaurado. Acrescente --yes para restaurar o backup, repetindo nele estas exclusões e revogações.
restore-done = { $file } restaurado em { $database }. Sessões: { $count }.
restore-repeated = As exclusões e revogações acima foram repetidas.
restore-kept = O banco de dados substituído foi guardado como { $file }. Apague-o quando não precisar mais dele.
restore-next = Todos os destinos estão em pausa. Inicie o servidor, confira o que espera com `organizer queue list` e depois execute `organizer queue resume`.

erase-unknown = Nenhuma sessão tem o student.id "{ $student }". `organizer session list --search NOME` mostra o id de um estudante.
erase-would = Isto apagaria para sempre: sessões: { $sessions }, mensagens: { $messages }.
erase-needs-yes = Nada foi apagado. Acrescente --yes para apagar.
erase-progress = Apagando
erase-done = Apagado: sessões: { $sessions }, mensagens: { $messages }.
erase-done-before = Não resta nada a apagar. Os dados deste estudante foram apagados em { $time }.
erase-copies = Cópias que o Organizer não pode apagar. Apague-as lá. O mesmo comando mostra esta lista de novo:
erase-after-restore = O banco de dados foi restaurado em { $time } e não tem as sessões iniciadas entre o backup e esse momento. Procure no Moodle e no receptor do webhook as transcrições e notas deste estudante nesse período.
erase-kept-databases = Bancos de dados guardados por uma restauração ainda podem conter este estudante. Apague-os quando não precisar mais deles:
erase-wiping = Limpando o espaço livre do banco de dados
erase-left-in-backups = Os backups anteriores ainda contêm este estudante.
erase-left-on-postgres = Os backups anteriores ainda contêm este estudante. Os arquivos do próprio PostgreSQL também podem contê-lo, até que ele reutilize o espaço ou você execute VACUUM FULL.
erase-busy = Uma entrega deste estudante ainda está em andamento. Pause a fila e execute o comando de novo.
erase-file-stays = Não foi possível remover { $file }: { $cause }. Execute o comando de novo com o usuário que roda o servidor.
erase-not-wiped = As sessões foram apagadas, mas o arquivo do banco de dados ainda pode conter o texto delas: { $cause }. Confira o espaço livre do disco, espere terminar qualquer backup ou outra leitura longa e execute o comando de novo.
copy-note = { $session }: moodle, { $place }: anotação { $note }, sobre o usuário { $user } no curso { $course }
copy-score = { $session }: lti_score, { $place }: uma nota, do usuário { $user } no curso { $course }
copy-delivered = { $session }: { $destination }, { $place }
copy-not-found = { $session }: folder, { $place }: os arquivos não foram encontrados a partir daqui
copy-unconfirmed = { $session }: { $destination }, { $place }: talvez, pois uma gravação nunca foi confirmada
copy-unconfirmed-on-user = { $session }: { $destination }, { $place }: talvez, sobre o usuário { $user } no curso { $course }, pois uma gravação nunca foi confirmada

chat-which-question = A pergunta a discutir:
chat-lacks-moodle = O Moodle não aceitará esta transcrição sem o usuário e o curso. Comece com --user e --course, ou com --trial para não entregar nada.
chat-session = Sessão { $session }
chat-help = Digite uma mensagem e tecle Enter. /fim encerra a sessão, e /sair a deixa para depois.
chat-you = Você
chat-your-turn = Você (turno { $turn } de { $of })
chat-waiting = A IA está pensando…
chat-working = Trabalhando: { $agent }…
chat-starts-again = (Essa resposta não vale. Segue uma nova.)
chat-answer-first = Isso não foi enviado: sua última mensagem ainda espera resposta.
chat-finishing = Terminando… (Ctrl-C sai na hora)
chat-steps = Etapas: { $steps }. Tokens: { $tokens }.
chat-steps-uncounted = Etapas: { $steps }.
chat-artifact = Artefato: { $kind }, versão { $version }
chat-conflict = Para você decidir
chat-end-proposed = Não falta nada ao artigo. /fim encerra a sessão e a entrega.
chat-article-saved = O artigo está salvo em { $file }
chat-try-again = Enter tenta de novo (ou /sair, /fim):
chat-left = Tudo o que foi dito está salvo. Para continuar:
chat-ended = A sessão terminou.
chat-ended-trial = A sessão terminou. Foi um ensaio, por isso não é entregue a lugar nenhum.
chat-delivered = Entregue a { $place }.
chat-delivery-waits = A entrega a { $place } espera por um servidor. `organizer serve` a faz, se nenhum estiver rodando.
chat-not-delivered = Não entregue a { $place }: { $cause }

prompts-written = Altere estes arquivos e apague os que ficarem como estão. Depois defina orchestrator.prompts_dir como { $folder }.
file-unwritable = Não foi possível gravar em { $file }: { $cause }

script-unknown = { $name } não é um arquivo de roteiro, nem uma pasta com arquivos .toml, nem um roteiro embutido. `organizer eval --list` mostra os embutidos.
script-invalid = { $file } não é um roteiro válido: { $cause }
script-turns = Um roteiro tem de 1 a { $most } [[turns]].
eval-model = Modelo: { $model }
eval-controls-progress = Testando o juiz
eval-script-failed = O roteiro não pôde continuar: { $cause }
eval-failed-by-code = FALHOU: { $checks }
eval-failed-by-model = FALHOU, rotulado por modelo: { $checks }
eval-reason = O juiz: { $reason }
eval-by-code = Verificado por código, aprovadas:
eval-by-model = Rotulado pelo modelo { $model }, aprovadas:
eval-not-judged = (não julgadas: { $count })
eval-judge-passed = O juiz rotulou corretamente as { $of } respostas de controle. Ele ainda pode errar, então leia as respostas.
eval-judge-failed = O juiz rotulou corretamente só { $right } de { $of } respostas de controle, então seus rótulos valem pouco. Leia as respostas, ou indique um juiz mais forte com --judge.
eval-incomplete = Roteiros que não puderam ir até o fim: { $count }.
eval-judge-unset = { $file } não tem model.provider, por isso não indica um juiz.
eval-judge-down = O juiz não responde. --no-judge executa sem ele.

## Verifying

verify-progress = Verificando sessões
verify-summary = Sessões: { $sessions }. Mensagens: { $messages }. Violações: { $count }.
verify-failed = Os dados armazenados violam as regras. Guarde uma cópia do banco de dados como está antes de alterar ou restaurar qualquer coisa.
breach-damage = O arquivo do banco de dados está danificado: { $cause }
breach-orphan = A sessão não existe mais, mas { $table } tem linhas dela.
breach-unreadable = Uma linha não pode ser lida: { $cause }
breach-value = { $field } é { $stored }, mas pelo restante do que está armazenado deveria ser { $expected }.
breach-presence = { $field } está preenchido onde deveria ser nulo, ou nulo onde deveria estar preenchido, para "{ $status }".
breach-slot = A mensagem de { $role } do turno { $turn } está fora dos turnos da sessão, ou divide o lugar com outra.
breach-message = A mensagem de { $role } do turno { $turn } está em branco, ou sua probabilidade não vai de 0 a 1.
breach-unrecorded = A mensagem de { $role } do turno { $turn } não está na linha do tempo.
breach-lost = A linha do tempo diz que uma mensagem de { $role } foi salva no turno { $turn }, mas ela não está lá.
breach-too-late = A mensagem de { $role } do turno { $turn } foi salva quando a sessão não aceitava nenhuma.
breach-not-ended = Todos os turnos foram respondidos, mas a sessão não terminou.
breach-empty = A sessão terminou antes do fim sem nenhuma mensagem do estudante.
breach-not-queued = A sessão terminou, mas nenhuma entrega entrou na fila junto com o término.
breach-trial-queued = A sessão é um ensaio, mas tem uma entrega.
breach-status = O estado "{ $status }" não decorre das entregas da sessão.
breach-beginning = A linha do tempo não começa com a única criação da sessão.
breach-move = A linha do tempo vai de { $from } para { $to }, o que as regras não permitem.
breach-delivered-twice = A linha do tempo tem mais de uma entrega para { $destination }.

## Doctor

doctor-progress = Verificando
doctor-ok = ok
doctor-warning = atenção
doctor-fault = FALHA
doctor-failed = Falhas: { $count }. Corrija-as como cada linha indica e execute `organizer doctor` de novo.
doctor-database-ok = { $database } responde e aceita gravações.
doctor-no-database = Ainda não há banco de dados ({ $database }). A primeira inicialização o cria. Se você esperava encontrar um, verifique --config e a pasta em que está.
doctor-database-closed = { $cause } Verifique se ele está no ar, e a configuração database_url ou data_dir.
doctor-database-read-only = { $database } não aceita gravações. Verifique o espaço livre no disco, as permissões, e se nenhum outro programa o mantém bloqueado.
doctor-folder-ok = { $address } aceita gravação.
doctor-webhook-ok = { $address } confirmou um evento organizer.test assinado.
doctor-moodle-ok = { $address } é o Moodle { $release }. Ele aceita o token e oferece as funções.
doctor-lti-ok = { $issuer } mostra suas chaves, aceita a do Organizer, receberia notas e listaria os participantes de um curso.
doctor-lti-no-keys = { $issuer } não oferece chave RSA na URL de chaves, então nenhum acesso pode ser verificado. Informe a --keys-url correta em `organizer lti add`.
doctor-lti-no-notes = { $issuer } não é moodle.url, então suas sessões não recebem anotação no curso.
doctor-notes-ok = O usuário do token vê as inscrições e pode ler e escrever anotações, conforme testado no curso { $course }.
doctor-student-ok = Está tudo pronto para uma anotação sobre o usuário { $user } no curso { $course }.
doctor-no-course = Não foi encontrado um curso em que testar as permissões. Acrescente --user e --course.
doctor-writes-no-notes = --user e --course servem para uma anotação no Moodle, mas as configurações não têm moodle.url, ou têm moodle.function. Verifique --config.
doctor-lacks-capability = Falta ao usuário do token a permissão { $capability }, sem a qual o Moodle lhe oculta os estudantes. Conceda-a no papel dele.
doctor-no-enrolment = O Moodle não mostra nenhuma inscrição dos seus primeiros usuários, então pode faltar moodle/course:viewparticipants ao usuário do token. Acrescente --user e --course para ter certeza.
doctor-no-channel = Os alertas vão apenas para o log e o painel. Para receber avisos, defina alerts.webhook_url ou alerts.smtp_url.
doctor-channel-ok = Uma mensagem de teste foi enviada para { $address }.
doctor-model-ok = { $model } respondeu em { $milliseconds } ms. Considera-se que o contexto dele é de { $tokens } tokens.
doctor-model-no-json = Ele não devolveu JSON conforme um schema. O diagnóstico e a checagem de vazamento do tutor precisam disso, assim como as sessões de pesquisa e o juiz de um eval. { $cause }
doctor-prompts-ok = Prompts que { $folder } substitui: { $count }.
doctor-prompt-stray = { $file } não substitui nenhum prompt. `organizer prompts PASTA` grava todos, com seus nomes.
doctor-analyst-ok = { $address } respondeu a um texto de exemplo com suas observações.
doctor-analyst-idle = O analista só é consultado nos turnos que o Organizer conduz, e nenhum modelo está configurado.
doctor-literature-ok = A busca de literatura aceita a chave e responde.

## Alerts

notice-critical = [Organizer] Crítico: { $title }
notice-warning = [Organizer] Atenção: { $title }
notice-info = [Organizer] Informação: { $title }
notice-resolved = [Organizer] Resolvido: { $title }
notice-test = [Organizer] Teste
    `organizer doctor` enviou esta mensagem. Os alertas chegarão pelo mesmo caminho.
alert-webhook-refused = { $site } respondeu HTTP { $status }. Verifique se { $setting } é o endereço exato e ainda vale.
email-failed = Não foi possível enviar e-mail para { $to } por { $site }: { $cause }. Verifique alerts.smtp_url, com porta, TLS, usuário e senha, e se o servidor aceita mensagens de alerts.email_from para esse endereço.

title-database-unavailable = o banco de dados não responde
title-model-overloaded = o modelo está sobrecarregado
title-model-unavailable = o tutor não responde
title-restored = o banco de dados foi restaurado
title-destination-held = as entregas estão retidas
title-export-failing = há entregas falhando repetidamente
title-export-dead = há entregas abandonadas
title-queue-backlog = a fila está longa
title-export-success-low = a maioria das tentativas falha
title-export-stale = uma entrega espera há um dia

alert-database-unavailable = O nó { $node } não consegue usar o banco de dados ({ $database }), então as mensagens dos estudantes estão sendo recusadas. Verifique se o banco está no ar e acessível, e se o disco tem espaço. O Organizer se recupera sozinho.
alert-model-overloaded = Há mais estudantes escrevendo do que o modelo consegue responder a tempo. As mensagens deles estão gravadas, e as páginas as enviam de novo. Se o provedor permitir mais chamadas simultâneas, aumente model.concurrency. Senão, use um modelo mais rápido ou um limite de uso maior.
alert-model-unavailable = Pelo menos { $turns } turnos seguidos falharam no modelo, então os estudantes estão sem resposta. As mensagens deles estão gravadas e podem ser enviadas de novo. A causa: { $cause }
alert-tutor-unavailable = A mensagem de um estudante espera pelo tutor externo da escola há mais de { $timeout }. Confira se o agente está rodando e se responde a tudo em GET /v1/turns/waiting. As mensagens estão gravadas e continuam nessa lista até suas sessões terminarem ou serem abandonadas.
alert-restored = O banco de dados é uma cópia restaurada, então todos os destinos foram pausados: ele pode conter entregas que depois foram apagadas, canceladas ou corrigidas. Confira se cada estudante apagado e cada chave revogada desde o backup continuam assim; `organizer restore` repete isso quando pode. Depois repita os cancelamentos, as correções e as mudanças nas plataformas LTI. `organizer queue list` mostra o que seria enviado. Quando estiver certo, retome todos os destinos no painel, ou execute `organizer queue resume`.
alert-destination-held = O Moodle não está recebendo transcrições. Nenhuma se perde: elas esperam e seguem sozinhas quando ele voltar. { $cause }
alert-scores-held = O Moodle não está recebendo notas. Nenhuma se perde: elas esperam e seguem sozinhas quando ele voltar. { $cause }
alert-webhook-held = O receptor do webhook não está recebendo transcrições. Nenhuma se perde: elas esperam e seguem sozinhas quando ele voltar. { $cause }
alert-export-failing =
    { $count ->
        [one] Uma entrega para { $place } falhou
       *[other] { $count } entregas para { $place } falharam
    } { $times } vezes ou mais. Uma entrega é abandonada com { $last } falhas. O painel, ou `organizer queue list --status failed`, mostra a causa e a solução.
alert-export-dead =
    { $count ->
        [one] Uma entrega para { $place } foi abandonada. A transcrição está a salvo.
       *[other] { $count } entregas para { $place } foram abandonadas. As transcrições estão a salvo.
    } O painel, ou `organizer queue list --status dead`, mostra a causa e a solução. Resolva e depois reenvie (replay).
alert-queue-backlog = { $count } entregas esperam por { $place }. { $advice }
alert-export-success-low = Só { $delivered } das { $total } tentativas dos últimos 15 minutos em { $place } deram certo. Execute `organizer doctor` e leia as causas no painel.
alert-export-stale = Uma entrega para { $place } espera há 24 horas. { $advice }
advice-not-configured = As configurações não indicam mais { $place }. Configure-o de novo, ou execute `organizer queue cancel --destination { $place }`.
advice-paused = As entregas para { $place } estão em pausa. Retome-as no painel, ou execute `organizer queue resume`.
advice-held = As entregas continuam quando a retenção terminar.
advice-failing = O painel, ou `organizer queue list --status failed`, mostra a causa e a solução.
advice-none = As transcrições em espera estão a caminho, e não é preciso fazer nada.
advice-slow = Se a fila não diminuir, verifique a velocidade de resposta do destino, ou aumente export.concurrency.

resolved-database-unavailable = O nó { $node } voltou a ter o banco de dados. Nada do que ele havia confirmado se perdeu.
resolved-model-overloaded = O modelo voltou a dar conta dos estudantes.
resolved-model-unavailable = Nenhum turno está mais falhando ou atrasado.
resolved-restored = Todos os destinos foram retomados desde a restauração.
resolved-destination-held = A retenção do Moodle terminou. { $advice }
resolved-webhook-held = A retenção do webhook terminou. { $advice }
resolved-export-failing = Nenhuma entrega para { $place } continua falhando.
resolved-export-failing-with-dead = Nenhuma entrega para { $place } continua em tentativas repetidas. Mas há abandonadas, que precisam de reenvio (replay): { $count }.
resolved-export-dead = Todas as entregas abandonadas para { $place } foram reenviadas ou canceladas.
resolved-queue-backlog = Agora no máximo { $most } entregas esperam por { $place }.
resolved-export-success-low = As tentativas em { $place } deixaram de falhar em sua maioria.
resolved-export-stale = Não há mais entregas para { $place } esperando há 24 horas.
