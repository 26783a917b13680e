/** @type {typeof import("./en.js").default} */
export default {
  cannotOpen: "Não foi possível abrir a página da turma",
  openFromCourse: "Abra a atividade pelo seu curso no Moodle.",
  newActivity: "Nova atividade de conversa",
  activity: "Atividade",
  noModel:
    "Este servidor ainda não tem um modelo de IA, então os estudantes não teriam resposta. Peça a quem administra o Organizer que configure um.",
  noColumn:
    "As notas estão ativadas, mas o livro de notas do Moodle não tem coluna para esta atividade. Nas configurações dela, em Nota, permita que o Organizer adicione notas e defina o Tipo como Pontos. Depois abra-a de novo, e as notas serão enviadas.",
  gradebookUnread: "Não foi possível comparar as notas com o livro de notas.",
  marksHeld: (count) =>
    count === 1 ? "1 nota não chegou ao livro de notas." : `${count} notas não chegaram ao livro de notas.`,
  marksMissing: (count) =>
    count === 1
      ? "1 nota não está mais no livro de notas."
      : `${count} notas não estão mais no livro de notas.`,
  mayBeCleared:
    "Alguém pode ter apagado de propósito. Se não foi o caso, clique em Reenviar ao lado do estudante. Se você a apagou no livro de notas, antes desmarque Sobreposto nas configurações dessa nota.",
  noGroups:
    "Os grupos não são aplicados, porque o Moodle não os envia. Moderadores podem ver todos os estudantes.",
  someGroups:
    "O Moodle não envia os grupos nesta atividade, então alguns dos seus estudantes podem não aparecer aqui.",
  noMembers:
    "O Organizer não consegue ler a lista de participantes do curso, então não sabe quem pode editar, nem percebe quando um professor sai.",
  forAdmin: "O que pedir a quem administra o Moodle",
  adminPlace:
    "Abra as configurações do Organizer, em Administração do site › Plugins › Ferramenta externa › Gerenciar ferramentas.",
  adminGroups: "Acrescente esta linha aos parâmetros customizados:",
  adminMembers:
    "Em Serviços, ative o provisionamento de nomes e papéis (IMS LTI Names and Role Provisioning). Se já estiver ativo, o log do Organizer diz por que a lista não pôde ser lida.",
  assists: {
    everybody: "Você é assistente neste curso, então não pode editar a atividade.",
    own_groups:
      "Você é assistente neste curso: vê os estudantes dos seus grupos e não pode editar a atividade. Um estudante que falte aqui, ou que mudou de grupo, aparece quando a abrir de novo.",
    nobody:
      "Você não vê nenhum estudante, porque assistentes só veem os próprios grupos, e você não está em nenhum. Peça a um professor que inclua você em um grupo, ou que deixe os assistentes verem todos. Depois abra a atividade de novo.",
  },
  mayBeTeacher:
    "Se você é professor com permissão de edição, use Selecionar conteúdo uma vez neste curso, nas configurações de uma atividade do Organizer.",
  workNotFound: "Não há aqui nenhum trabalho desse estudante que você possa ver.",
  notReady:
    "Esta atividade ainda não tem pergunta. Um professor com permissão de edição precisa abri-la e escrever ou escolher uma.",
  noWindow: "O navegador não abriu a simulação. Permita janelas pop-up nesta página e tente de novo.",
  choose: "Qual deve ser a pergunta desta atividade?",
  whyChoose:
    "Ela pode ser uma cópia, e o Moodle não informa de qual atividade ou versão; ou duas pessoas a alteraram ao mesmo tempo. Até você escolher, os estudantes são avisados de que ela não está pronta.",
  likeliest: "Mais provável",
  fromSelectContent: "Como foi escrita em Selecionar conteúdo",
  more: "Texto do capítulo e resposta esperada",
  useThis: "Usar esta",
  writeNew: "Escrever uma nova",
  startFrom: "Começar de",
  startFromHint: "Para manter a pergunta de uma atividade, escolha essa atividade.",
  emptyForm: "Um formulário vazio",
  draftIsBack: "Estas são as suas alterações da última vez. Elas ainda não foram salvas.",
  conflict: "Outra pessoa salvou esta atividade nesse meio-tempo",
  conflictAdvice:
    "Suas alterações não foram salvas. Compare as duas versões e, se quiser partes de ambas, altere a sua acima.",
  theirs: "Salva agora",
  yours: "A sua",
  saveMine: "Salvar a minha no lugar",
  keepTheirs: "Manter a que está salva",
  fields: {
    mode: "Tipo de conversa",
    question: "Pergunta",
    chapter_text: "Texto do capítulo",
    expected_answer: "Resposta esperada",
    max_turns: "Turnos",
    persona: "Estilo",
    marking: "Notas",
    assistants_see_all: "Assistentes",
  },
  empty: "(vazio)",
  hidden: "(só quem a escreveu pode ver)",
  seeAll: "Deixar os assistentes verem todos os estudantes",
  seeAllHint: "Sem isso, um moderador só vê os próprios grupos, se o curso tiver grupos.",
  assistantsSeeAll: "Assistentes veem todos os estudantes",
  assistantsSeeGroups: "Assistentes veem os próprios grupos",
  mark: "Nota",
  marks: {
    confirmed: "entregue",
    unconfirmed: "não confirmada",
    missing: "ausente no Moodle",
    overridden: "alterada no Moodle",
  },
  gradebookHas: (points, of) => `O livro de notas tem ${points} de ${of}, e o Organizer não altera isso.`,
  sendAgain: "Reenviar",
  markQueued: "A nota está sendo reenviada.",
  tryIt: "Testar",
  edit: "Editar",
  report: "Baixar CSV",
  modes: { socratic: "Tutor socrático", research: "Facilitador de pesquisa" },
  modeHints: {
    socratic: "Alguns turnos sobre uma pergunta. Ele pergunta, e não dá a resposta.",
    research: "De uma ideia vaga a um rascunho de artigo, em quantos turnos forem necessários.",
  },
  turnCount: (count) => (count === 1 ? "1 turno" : `${count} turnos`),
  turnsOf: (count, of) => `${count} de ${of}`,
  scored: "Nota máxima por concluir",
  notScored: "Sem nota",
  sendsNotes: "As conversas também vão para as anotações do curso",
  sendsNoNotes: "Sem anotações no curso",
  title: "Nome",
  titleHint: "Como aparece na página do curso.",
  topic: "Ponto de partida (opcional)",
  questionHints: {
    socratic: "O que o estudante vê primeiro e responde.",
    research: "O que o estudante vê primeiro, como uma área de onde tirar o tema.",
  },
  chapterText: "Texto do capítulo (opcional)",
  chapterHints: {
    socratic: "O tutor se baseia nele, e os estudantes podem lê-lo.",
    research: "Os estudantes podem lê-lo.",
  },
  expectedAnswer: "Resposta esperada (opcional)",
  answerHint: "O tutor conduz a conversa até ela. Ela nunca chega ao navegador de um estudante.",
  answerIsHidden:
    "Esta atividade foi copiada de outro curso, com uma resposta que só quem a escreveu pode ver. Ela continua valendo, a menos que você escreva outra ou mude a pergunta ou o capítulo.",
  turnsHint: "Mensagens que o estudante pode enviar.",
  personaHint: "Como a IA fala.",
  personas: { friendly: "Amigável", formal: "Formal", technical: "Técnico" },
  score: "Dar nota máxima pela participação",
  scoreHint: "Quem concluir recebe a nota máxima no livro de notas. Nenhuma IA atribui notas.",
  editHint: "Quem já escreveu continua com a pergunta com que começou.",
  add: "Adicionar a atividade",
  save: "Salvar",
  discardQuestion: "Suas alterações não foram salvas.",
  discard: "Descartar",
  saved: "Salvo.",
  tiles: { started: "Começaram", finished: "Concluíram", delivered: "Entregues", flagged: "Sinalizados" },
  students: "Estudantes",
  trials: "Simulações",
  search: "Buscar estudante",
  nobodyYet: "Os estudantes aparecem aqui quando abrem a atividade.",
  nobodyYetInGroups: "Os estudantes dos seus grupos aparecem aqui quando abrem a atividade.",
  nobodyFound: "Ninguém tem esse nome.",
  flagsProveNothing:
    "As sinalizações são estimativas de um detector automático. Podem estar erradas, não provam nada e não mudam nenhuma nota.",
  name: "Nome",
  progress: "Andamento",
  delivery: "Entrega",
  flags: "Sinalizações",
  lastActive: "Última atividade",
  opened: "Abriu",
  inProgress: "Em andamento",
  leftUnfinished: "Parou no meio",
  finished: "Concluiu",
  setAside: "Tentativa anterior",
  destinations: { moodle: "Moodle", webhook: "Webhook", folder: "Arquivo" },
  deliveries: {
    pending: "esperando",
    processing: "enviando",
    failed: "tentando de novo",
    delivered: "entregue",
    dead: "falhou",
    cancelled: "cancelada",
  },
  close: "Fechar",
  verbs: { finalize: "Encerrar esta sessão", restart: "Deixar recomeçar" },
  questions: {
    finalize:
      "O estudante não poderá acrescentar mais nada. A conversa é entregue como está, com nota máxima se as notas estiverem ativadas.",
    restart:
      "Na próxima vez em que abrir a atividade, começa uma nova conversa. Esta fica guardada, assim como a nota dela.",
  },
  outcomes: { finalize: "A sessão foi encerrada.", restart: "O estudante pode recomeçar." },
  wasSetAside: "O estudante foi autorizado a recomeçar. Esta tentativa fica guardada.",
};
