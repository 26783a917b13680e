## Turns

turn-is-not-next = O próximo turno da sessão é o { $next }. Esta mensagem fica guardada na linha do tempo.
turn-in-progress = O turno { $turn } ainda está sendo respondido. Espere a resposta e envie este de novo.
turn-after-the-end = A sessão terminou, por isso esta mensagem não recebe resposta. Ela está na transcrição.
turn-in-line = A IA está ocupada com outros estudantes. Sua mensagem está salva, e nenhum turno foi gasto. Envie-a de novo daqui a pouco.
turn-model-unavailable = A IA não conseguiu responder agora. Sua mensagem está salva, e nenhum turno foi gasto. Você pode tentar de novo.
turn-tutor-unavailable = O tutor ainda não respondeu. Sua mensagem está salva, e você pode pedir a resposta de novo.
turn-model-error = A IA não pode responder até que a escola corrija a configuração. Sua mensagem está salva, e nenhum turno foi gasto. Você pode tentar de novo depois disso.
model-not-configured = Nenhum modelo está configurado, por isso o Organizer não conduz conversas. Defina model.provider e o endereço ou a chave do modelo.
tutor-notice = (Aviso automático: o tutor não teve uma resposta que pudesse enviar. Sua mensagem está salva.) Como você explicaria seu raciocínio com outras palavras, ou com um exemplo?
tutor-notice-last = (Aviso automático: o tutor não teve uma resposta que pudesse enviar. Sua mensagem está salva.) Este foi o último turno. Reveja como seu raciocínio mudou pelo caminho.
notice-declined = (Aviso automático: a IA não quis responder a essa mensagem, e não vai vê-la de novo. Sua mensagem está salva.) Como você continuaria com outras palavras?
notice-read-in-part = (Aviso automático: sua mensagem era longa demais para a IA, que leu só uma parte dela: o começo e o fim. Ela está salva por inteiro.)

model-unreachable = Sem resposta de { $site }: { $cause }. Confira se o servidor do modelo está no ar e se model.url está certo.
model-silent = { $site } não enviou nada por { $timeout }. Se for só lentidão, aumente model.idle_timeout.
model-timeout = O modelo não terminou em { $timeout }. Se for só lentidão, aumente model.timeout.
model-crowded = Outras chamadas ocuparam todas as vagas do modelo por { $timeout }. Aumente model.concurrency, se o servidor aguentar, ou então model.timeout.
model-busy = { $site } está ocupado ou falhando (HTTP { $status }): { $said }
model-key-refused = { $site } recusa a chave. Confira model.api_key.
model-not-there = { $site } não tem essa rota, ou não tem o modelo { $name } (HTTP { $status }). Confira model.name e model.url, que em um servidor compatível com a OpenAI costuma terminar em /v1. Ele disse: { $said }
model-context-exceeded = O servidor do modelo recusa um prompt por ser longo demais, embora ele tenha sido ajustado a um contexto de { $tokens } tokens. Dê mais contexto ao modelo. Ele disse: { $said }
model-out-of-money = A conta em { $site } atingiu o limite de gastos ou está sem crédito (HTTP { $status }). Aumente o limite ou adicione crédito lá. Ele disse: { $said }
model-refused = { $site } recusa a requisição (HTTP { $status }): { $said }
model-unreadable = A resposta de { $site } não está no protocolo do provedor. Confira model.provider e model.url.
model-incomplete = A resposta de { $site } terminou antes de estar completa. Se continuar, confira model.provider e qualquer proxy no caminho.
model-empty = A resposta do modelo não tinha texto.
model-stopped = O modelo parou com o motivo "{ $reason }".
model-cut-off = A resposta do modelo foi cortada duas vezes, a segunda em { $tokens } tokens. Um modelo que raciocina precisa de mais espaço: aumente o contexto dele, e model.context_tokens se estiver definido.
model-not-to-schema = A resposta do modelo fugiu do seu JSON Schema. Escolha um servidor que o imponha, ou um modelo mais forte.
model-declined = O modelo se recusou a responder.

doctor-context-set = Esse tamanho é o de model.context_tokens.
doctor-context-reported = O servidor informa esse tamanho.
doctor-context-hosted = Esse tamanho serve para um modelo hospedado, pois o servidor não informou nenhum. Ele é reduzido se o servidor recusar um prompt por ser longo demais. Para um modelo seu atrás de um gateway, defina model.context_tokens.
doctor-context-local = O servidor não informa o tamanho que dá a este modelo, por isso supõe-se um pequeno. Defina model.context_tokens com o tamanho real.
doctor-context-lowered = O servidor recusou uma requisição por ser longa demais, por isso o tamanho foi reduzido. Defina model.context_tokens com o tamanho real.
doctor-context-below-setting = O servidor dá menos que model.context_tokens, por isso vale o tamanho menor. Dê mais contexto ao modelo lá, ou remova a configuração.
doctor-context-small = Uma conversa precisa de um contexto de pelo menos { $least } tokens. Dê mais contexto ao modelo no servidor dele.

## Research

research-notice-no-result = (Aviso automático: o trabalho que você pediu não deu um resultado utilizável, então nada foi produzido. Sua mensagem está salva.) Quer pedir de novo, talvez algo mais curto?
research-notice = (Aviso automático: o facilitador não teve uma resposta que pudesse enviar. Sua mensagem está salva.) Como você explicaria seu raciocínio com outras palavras, ou com um exemplo?
research-notice-artifact = (Aviso automático: o resultado está pronto entre os artefatos desta sessão, mas veio sem comentário.) Ele capta o que você quis dizer?
artifact-topic = Tema: { $topic }

question-title = Pergunta de pesquisa
question-context = Contexto
question-problem = Problema
question-contribution = Contribuição
question-elements = Elementos { $framework }

method-title = Verificação do método
method-approved = A hipótese está aprovada.
method-needs-refinement = A hipótese precisa de refinamento.
method-rejected = A hipótese foi rejeitada: como está, não pode ser testada.
method-hypothesis = Hipótese
method-improvements = Melhorias
method-testability = Testabilidade
method-falsifiability = Falseabilidade
method-specificity = Especificidade
method-operationalisation = Operacionalização

literature-title = Literatura
literature-supporting = A favor
literature-opposing = Contra
literature-works = Trabalhos que o OpenAlex encontrou para "{ $keywords }"
work-retracted = (retratado)
source-unchecked = (fonte não verificada)
link-left-out = (link não verificado omitido)
citation-left-out = (citação desconhecida omitida)
search-off = A busca de literatura está desligada aqui, por isso não posso procurar fontes. Seu artigo não precisa delas, e você pode citar fontes suas.
search-empty = A busca de literatura não encontrou nenhum trabalho para "{ $keywords }". Isso não mostra que não existam: outras palavras podem encontrar algum.
search-failed = A busca de literatura falhou, por isso não trouxe fontes. Você pode pedi-la de novo mais tarde.
search-rate-limited = A busca de literatura atingiu o limite de uso, por isso não trouxe fontes. Você pode pedi-la de novo mais tarde.

article-untitled = Artigo
article-references = Referências
article-missing = O que ainda falta
article-objections = Objeções em aberto ao método
article-lacks-text = O texto do artigo.
article-lacks-question = Uma pergunta de pesquisa estruturada.
article-lacks-method = Uma verificação do método, para a pergunta como está agora.
article-lacks-literature = Literatura vinda de uma busca.

literature-off = literature.url está vazio, por isso nada é buscado.
literature-unreachable = Sem resposta de { $site }: { $cause }. Confira literature.url e se este servidor pode acessá-lo.
literature-unreadable = A resposta de { $site } não é a do OpenAlex. Confira literature.url.
literature-limited = { $site } não permite mais buscas por enquanto. Uma literature.api_key permite mais por dia.
literature-refused = { $site } respondeu HTTP { $status }. Confira literature.api_key e literature.url.

done-create-session = Sessão pronta
done-save-message = Mensagem salva
done-finalize-session = Sessão finalizada
done-export-to-moodle = Sessão entregue ao Moodle
done-retry-export = Entregas com falha postas na fila de novo
done-get-session-status = Sessão encontrada

## O teste de um modelo

model-test-passed = Os diagnósticos do modelo são aceitos. Das respostas de controle, ele chamou de corretas { $found } de { $right } certas, e { $missed } de { $wrong } erradas.
model-test-failed = Os diagnósticos do modelo não são aceitos, então o tutor não diz a nenhum estudante se ele acertou ou errou. Das respostas de controle, ele chamou de corretas { $found } de { $right } certas, e { $missed } de { $wrong } erradas. Escolha um modelo mais forte. Depois de uma mudança no servidor do modelo, rode `organizer doctor --retest-model`.
doctor-diagnosis-trusted = Os diagnósticos do modelo são aceitos sem teste, pois model.diagnosis é "trust".
doctor-diagnosis-ignored = Os diagnósticos do modelo não são aceitos, pois model.diagnosis é "ignore".
doctor-diagnosis-untested = Não foi possível testar os diagnósticos do modelo, então eles ainda não são aceitos. { $cause }
eval-model-test-progress = Testando os diagnósticos do modelo
eval-data-progress = Consultando o modelo
eval-data-invalid = { $file } deve ter um objeto JSON por linha, no formato que a documentação de `organizer eval` descreve: { $cause }
eval-dialogue-unanswerable = Um diálogo deve terminar com uma mensagem do estudante. Este não termina: { $question }
eval-intervals = Cada número é uma contagem, sua proporção e, entre parênteses, o intervalo de 95% da proporção.
eval-code-alone = Nenhum modelo foi consultado, então estes números são só do código. Cada um é uma contagem, sua proporção e, entre parênteses, o intervalo de 95% da proporção.
