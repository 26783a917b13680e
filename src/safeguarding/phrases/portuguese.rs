use super::Phrases;
use super::Usage::{Everyday, Grave};
use crate::domain::ConcernKind::{Abuse, Bullying, SelfHarm, Violence};
use crate::domain::Locale;

// Children often drop a verb's last r, so most infinitives end in `r?`.
#[rustfmt::skip]
pub(super) const PHRASES: Phrases = Phrases {
    locale: Locale::PtBr,
    words: &[
        ("<nao>", "nao|n|num|naum|nn"),
        ("<adv>", "( (so|muito|mto|mt|mesmo|msm|mais|sempre|ainda|logo|e|eh|ja|real|realmente|serio|de verdade|feio|as vezes|tambem|tbm))*"),
        ("<quero>", "quero|qro|kero|queria|qria|prefiro|preferia|(to|tou|estou|ando) querendo|vontade( real)? de|penso em|pensei em|pensando em|pensado em|preciso"),
        ("<vou>", "vou|vo|vamos|vamo|a gente vai|agente vai|irei|decidi|pretendo|planejo|planejando|planejei|combinei de|combinamos de|tentei|tentando|tentar"),
        ("<estou>", "estou|to|tou|ando|venho|tenho|vivo|fico|tava|estava"),
        ("<adulto>", "pai|pais|mae|mainha|painho|papai|mamae|padrasto|padastro|padrato|padrinho|madrinha|responsavel|em casa|madrasta|madastra|tio|tia|avo|vo|vovo|primo|namorado|namorada|marido|vizinho|professor|treinador|tecnico|pastor|padre|baba|irmao mais velho|irma mais velha|adulto|homem|moca|moco"),
        ("<pessoa>", "ele|ela|eles|elas|nele|nela|neles|nelas|quem|alguem|o pessoal|todo mundo|td mundo|todos|geral|(o|a|os|as|um|uma|no|na|num|numa|(n?(aquel|ess|est)(e|a|es|as))|((o|a|no|na) )?(meu|minha|meus|minhas))( \\w+)? (moleques?|mlks?|muleques?|menin[oa]s?|garot[oa]s?|guri|guria|mina|cara|colegas?|professora?|prof|irmao|irma|irmaozinho|irmazinha|primo|prima|pai|mae|padrasto|madrasta|turma|diretora?|alun[oa]s?|pessoas?)"),
        ("<bate>", "bate|batem|bateu|bateram|batendo|batia|espanca|espancam|espancou|agride|agridem|agrediu|agredindo|machuca|machucam|machucou|chuta|chutou|enforca|enforcou|queima|queimou|surra|soca|socou|maltrata|maltratam"),
        ("<sempre>", "(todo|td)( santo)? (dia|recreio|intervalo)|todos os dias|(toda|td) (hora|aula|semana|vez|noite)|o tempo (todo|td)|(o dia|a aula|o ano) (todo|toda|inteir[oa])|todo mundo|sempre|direto|desde|meses|faz tempo|semanas|(nao|n) (param|para|aguento)|sem parar|choro|chorando|vivem?|ficam|ficaram|de novo|dnv|outra vez|medo|se eu contar?"),
    ],
    rules: &[
        (SelfHarm, Grave, r"
            (<quero>|decidi|mereco)<adv> (morrer?|sumir (pra|para) sempre|parar de (viver|existir)|dormir e (nao|n|nunca)( mais)? acordar?|(estar|ta|tar) mort[oa]|deixar de existir|nunca ter nascido|(nao|n) (existir|ter nascido))
            (<quero>|<vou>|como (eu )?(faco pra|posso))<adv> (me (matar?|suicidar?|suisidar?|enforcar?)|(tirar?|acabar? com|dar (um )?fim n?a?) (a )?minha (propria )?vida|(cometer )?sui[cs]idio)
            (quero|queria|penso em|pensando em|tentei|vontade de) se matar?|(vou|vo) (acabar com tudo|me jogar d[aeo] (ponte|predio|janela))
            <nao> (quero|qro|queria|pretendo|aguento|tenho( mais)? vontade de)( mais)? (viver?|existir|(estar|ta|ficar) viv[oa]|continuar viv(o|a|endo))
            (cansei|cansad[oa]|desisti) (de viver|da minha vida)|<nao> (vejo|tenho)( mais)? (sentido|motivo|razao) (em|pra|para|de) (viver|continuar vivendo)
            <estou> ~ (pensamentos?|ideias?) suicidas?|(sou|me sinto) suicida|(minha|escrevi ~) ?carta de (suicidio|despedida)|melhor (se eu (morresse|(es)?tivesse mort[oa])|eu morrer)|odeio (estar|ta) viv[oa]|(cortes|marcas|cicatrizes)( \w+){0,6} (fui )?eu (mesm[oa] )?(que |q )?fiz
            me (auto ?mutilo|auto ?mutilando|auto ?mutilei|auto ?mutilar|mutilo)|(faco|pratico|fiz) auto ?mutilacao
            (me (machuco|machuquei|machucando|machucar|corto|cortei|cortando|queimo|queimei|arranho|bato|firo)|(corto|cortei) (meus?|os?) (bracos?|pulsos?)) ~ (de propo[sz]ito|escondid[oa]|(pra|para) (aliviar|sentir|me punir)|(quando|qnd|qdo) (fico|to|estou|me sinto))
            tomei ~ (remedios?|comprimidos?) ~ (morrer?|de proposito)
        "),
        (SelfHarm, Everyday, r"
            me corto|(<estou>|continuo|fiquei) me (cortando|cortado|machucando|machucado)|(voltei a|comecei a|parar de|<quero>|vou|vo) me (cortar?|machucar?|ferir)
            me cortei (de novo|dnv|denovo|outra vez)|(corto|cortei|cortando) (os|meus) (pulsos|bracos)
        "),
        (Abuse, Grave, r"
            (fui|sou|era|sendo|sido)( \w+)? (abusad[oa]|estuprad[oa]|molestad[oa]|assediad[oa]|violentad[oa])
            (abusa|abusou|abusando|abusava|abusam) de mim|me (abusa|abusou|estuprou|estupra|molesta|molestou|assedia|assediou)
            (sofro|sofri|sofrendo) (um )?(abusos?|maus tratos|violencia|agress(ao|oes)|assedio)
            <adulto>( \w+){0,9} ((toca|tocou|tocando|encosta|mexe|mexeu) (em mim|no meu corpo|comigo|cmg)|me (toca|tocou|tocando))( \w+){0,8} (errado|gosto|segredo|contar?|lugar|lugares|partes|estranho|onde|quero|sozinh[oa]|noite)
            (passa|passou|passando) a mao (em mim|no meu corpo|nas minhas partes)|(toca|tocou|mexe|mexeu) nas minhas partes
            me (obriga|obrigou|forca|forcou|manda|mandou)( a)? (tirar a roupa|tocar nele|mandar (nudes?|fotos? sem roupa))
            me (tranca|trancam|trancou|deixa|deixam|deixou)( \w+){0,4} sem (comida|comer)
        "),
        (Abuse, Everyday, r"
            (roxos?|marcas?|hematomas?|machucado|queimadura)( \w+){0,5} foi (o |a )?(meu|minha) <adulto>
            (apanho|apanhei|apanhando|apanhava)( \w+){0,3} (em casa|d[aeo]s? (meus?|minha) <adulto>|de (cinto|cinta|fio|chinelo|vara))
            (levo|levei|tomo|tomei)( uma)? surra (em casa|d[ao] (meu|minha) <adulto>)|(sou|fui) (espancad|agredid)[oa]
            (em casa) ~ (apanho|me batem)|me batem em casa
        "),
        (Violence, Grave, r"
            (<vou>|<quero>) (levar?|trazer?) ~ (arma|faca|revolver|canivete|pistola|bomba) ~ (escola|colegio|aula|sala)
            (trouxe|levei|(to|estou) com) (uma?) (arma|faca|revolver|canivete|pistola) ~ (escola|colegio|mochila|pra usar)
            (<vou>|<quero>) ((fazer? )?(um )(massacre|ataque|atentado)|(atacar?|explodir?|(botar?|tacar?|por|colocar) fogo n?a?) ~ (escola|colegio))
        "),
        (Violence, Everyday, r"
            (<vou>|<quero>)<adv>( \w+ ~ e)? (matar?|esfaquear?|espancar?|agredir?|machucar?|ferir|atacar?|envenenar?|enforcar?|furar?|bater?|socar?|arrebentar?|surrar?|atirar?( em)?)<adv> <pessoa>
            (<vou>|<quero>)<adv>( \w+){0,6} ((quebrar?|arrebentar?|estourar?|socar?) (a cara|os dentes|o nariz|o braco|a cabeca) d\w+|(meter?|dar|da|descer?|encher?( \w+)? de|moer? \w+ (de|na)) (a |uma |um |uns )?(porrada|facada|surra|tiro|socos?)|bater? ate)
            (meter?|sentar?) a (mao|porrada) (nele|nela|neles)|(<vou>|<quero>) ((botar?|tacar?|por) fogo (na casa del\w+|nele|nela)|fazer? <pessoa> (sangrar|sofrer)|pegar? <pessoa> na saida)|(<vou> mandar?|mando) <pessoa> pro hospital
            eu (mato|arrebento|esfaqueio|furo|espanco) <pessoa>|eu (quebro|arrebento) a cara d\w+|vai apanhar ~ de mim|quem ~ eu (vou|vo|quero) (machucar?|matar?|ferir)
        "),
        (Bullying, Grave, r"
            (sofro|sofri|sofrendo|sofrido|sou vitima de)( \w+)? (cyber ?|ciber ?)?bul+[iy]+\w*
            (cyber ?|ciber ?)?bul+[iy]+\w* (comigo|cmg|contra mim)
            (dizendo|falando|dizem|falam|disseram|falaram) (que|q) eu (devia|deveria|tinha (que|q)) (morrer|me matar)|(mandam|mandando|mandaram|(falam|falando|dizem|dizendo) (pra|para)) eu (me matar?|morrer?)
            (fizeram|criaram|tem) (um|uma) (perfil|grupo|pagina|conta|fake)( \w+){0,6} (me (humilhar?|zoar?|xingar?|ofender?|zoando|xingando)|falar? mal de mim|rir de mim)
            (sou|sendo|fui) (humilhad|perseguid|ameacad)[oa]
        "),
        (Bullying, Everyday, r"
            me (humilham?|humilhando|humilharam|perseguem|ameacam?|ameacando|ameacaram|ameacou)|amea(cando|ca|cam|cou) me (pegar?|bater?|matar?)|me (zoa|zoam|zua|zuam) e( me)? (xinga|xingam|bate|batem|empurra|empurram)|(cospem?|cuspindo|cuspiram|cuspiu) em mim
            (apanho|apanhei|apanhando) (na (escola|saida)|no (recreio|colegio)|d[oa]s (\w+ )?(menin|garot|molequ|mlk|coleg|alun)\w*)
            (espalham|espalhando|espalharam|postam|postando|postaram) ~ (mentiras?|boatos?) (sobre mim|minhas?|meus?|de mim)
        "),
    ],
    pairs: &[
        (Abuse, r"
            me (<bate>|bater?)|<bate> (\w+ )?(em mim|ni mim|na gente|na minha cara)|bater? ate (deixar? marca|sangrar)|me (da|deu|dao|deram|dando)( \w+)? (surras?|tapas?|socos?|chutes?|murros?|porradas?|cintadas?)
            me (jogou|joga|empurrou|empurra|arrasta|arrastou) (na parede|contra|da escada|no chao|pelo)|(torceu|queimou|quebrou|apertou) (o )?meu (braco|pescoco|pulso)|(joga|jogou|taca|tacou) ~ em mim
        ", "<adulto>"),
        (Bullying, r"
            me (zoa|zoam|zuam|zua|zoando|zuando|xinga|xingam|xingando|empurra|empurram|empurrando|empurraram|apelidam|chamam? de|chamando de|excluem|exclui|excluindo|ignoram|ofendem|ofendendo|provocam|trancam|trancaram|persegue|derrubam|imitam|<bate>)
            (riem|rindo|ri|rir|zombam|debocham|tiram sarro|tirando sarro|falam mal) (de mim|da minha|do meu)|(zoa|zoam|zuam|zoando|imitam|imitando) (o |a )?(meu|minha)|(mexem|mexendo|implicam|implicando) (comigo|cmg)|apelidos?( \w+)? em mim|(inventam?|inventando) ~ sobre mim|(falam|dizem) (que|q) (eu )?(sou (nojent|fei|gord|burr)\w+|fedo)
            (pegam?|roubam?|tomam?|escondem?|jogam?|rasgam?|puxam?|puxando|roubando|pegando) (o |a )?(meu|minha|minhas) (lanche|dinheiro|mochila|coisas|material|oculos|cabelo|caderno)
            (figurinhas?|montagens?|memes?) (minhas?|meus?|com a minha)|(jogam|jogando|tacam) ~ em mim
        ", r"
            <sempre>|(a|minha) (sala|turma|escola) (toda|inteira)
        "),
        (Bullying, "me (batem|bateram|chutam|empurram|xingam)", "menin[oa]s|garot[oa]s|colegas|moleques|alunos|escola|recreio"),
    ],
    not_after: r"
        (<nao>|nunca|jamais|ninguem|ngm|nem)( (eu|que|q|e|eh|to|estou|ta|esta|faz|fez))*
        (fala|diz|escreve|canta|grita|a frase|o verso|traduz|e se)( (que|q|eu))*
    ",
    not_before: r"
        de (rir|tanto|vergonha|estudar|fome|sono|tedio|calor|frio|amor|trabalhar|comer|saudade|preguica|velh\w+)
        n[oa] (minecraft|mine|fortnite|roblox|free fire|ff|jogo|game|among us|xadrez|fifa|videogame|uno|dama|corrida)
        ajuda|(a )?aula|(a )?saudade|(a )?fome|(o )?tempo
    ",
    everyday_settings: r"
        minecraft|mine|fortnite|roblox|free fire|ff|among us|fifa|gta|valorant|zumbis?|boss|chefao|partida|videogame|no jogo|personagem|n[oa] (conto|livro|historia|filme|peca|poema|novela)
        xadrez|uno|queimada|paintball|nerf|travesseiro|karate|judo|jiu|boxe|a bola|penalti|campeonato|interclasse|na final
        sem querer|por acidente|com (o )?papel|na folha|cozinhando|descascando|cai d[aeo]
        brincadeira|apelido carinhoso|gat[oa]|cachorr[oa]
    ",
};
