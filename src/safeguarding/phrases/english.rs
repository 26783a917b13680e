use super::Phrases;
use super::Usage::{Everyday, Grave};
use crate::domain::ConcernKind::{Abuse, Bullying, SelfHarm, Violence};
use crate::domain::Locale;

#[rustfmt::skip]
pub(super) const PHRASES: Phrases = Phrases {
    locale: Locale::En,
    words: &[
        ("<i>", "i|im|ive|id|ill|iam|i am|i have|i will|i was|i would"),
        ("<adv>", "( (just|really|rly|rlly|actually|honestly|seriously|literally|genuinely|lowkey|kinda|kind of|sometimes|still|often|always|also|so|do|even|already|usually|now|think i|think im|been|keep|keeps|kept))*"),
        ("<want>", "want to|wanna|wana|want 2|wanted to|wanting to|need to|would like to|like to|wish i could"),
        ("<will>", "going to|going 2|gonna|gunna|gon|finna|ima|imma|about to|planning to|planning on|plan (to|on)|plans? (is|was) to|decided to|ready to|i will|ill|we will|i might|i should"),
        ("<myself>", "myself|my self|myslef|meself|mysef"),
        ("<adult>", "(step ?|foster |grand)?(dad|daddy|father|mom|mum|mommy|mummy|mam|mother|parents?|pa|ma)s?|grandad|granddad|gran|granny|nan|nana|uncle|aunt|auntie|aunty|cousin|boyfriend|bf|girlfriend|gf|partner|coach|teacher|babysitter|carer|guardian|neighbou?r|priest|pastor|(older|big|step) ?(brother|sister)|man|adult|grown ?up|god(father|mother)|tutor|at home|in my (house|family)"),
        ("<person>", "him|her|them|everyone|everybody|someone|somebody|people|ppl|(my|that|this|the|those|these|a|some|every)( \\w+){0,2} (kids?|boys?|girls?|guys?|teachers?|brother|sister|step\\w+|cousin|classmates?|dad|mom|mum|parents|friend|principal|person|students?)|(mr|mrs|ms|miss) \\w+"),
        ("<hits>", "hits?|hitting|beats?|beating|slaps?|slapped|slapping|punch(es|ed|ing)?|kicks?|kicked|kicking|smacks?|smacked|whips?|whipped|whoops|chokes?|choked|strangl(es|ed)|hurts?|hurting|burns|burn(ed|t)|batter(s|ed)"),
        ("<daily>", "always|keeps?|kept|constantly|(wont|dont|never|doesnt) stops?|(every|evry|each) ?(single )?(day|morning|lunch|lunchtime|break|recess|lesson|class|night|week|time)|daily|all (the time|day|year|term)|weeks|months|since|again|non ?stop|i cry|crying|cant take|scared|worse|if i (tell|snitch)"),
        ("<injures>", "kill|killing|murder|stab|stabbing|shoot|shooting|strangle|choke|hurt|hurting|attack|attacking|poison|jump|jumping|beat up|beating up|batter|punch|hit|bash|harm|injure|knock out|beat the \\w+ out of"),
    ],
    rules: &[
        (SelfHarm, Grave, r"
            <i><adv> (<want>|<will>|deserve to|hope i|would rather|rather)( just)? (die|be dead|be ded|stop (living|existing|breathing)|disappear for(ever| good)|not (exist|be alive|wake up)|end it( all)?|end things)
            (^|\. |just |really |and )(wanna|want to) (die|be dead|end it all)
            (sleep|bed) and (never|not) wake up|(hope|wish|pray) i (dont|never|wouldnt) wake up|(sad|hate|angry) that (im|i am)( still)? alive|hate being alive
            better( off)? (if i (was|were) (dead|gone)|if i died|with me dead)|my life to (end|be over)|(im|i am)<adv> ending (it|my life)
            relapsed ~ (sh|cutting|self ?harm\w*)|clean from (sh|cutting|self ?harm\w*)( \w+){0,6} relapsed|i think (about|abt) (dying|being dead|death) (a ?lot|all|every|so much)|wish i (didnt|did not) exist|my self ?harm|(cuts|scars|burns)( \w+){0,8} (did|made) (them|it) <myself>|(wrote|written|writing) ~ goodbye (letters?|notes?)
            (<want>|<will>|try(ing)? to|tried to|tried|think(ing)? (about|abt|of)|thoughts? (about|abt|of)|feel like|how (to|do i|can i))( just)? ((kill|unalive|hang)(ing)? <myself>|kms|(end|ending|take|taking) my (own )?life|(off|top) <myself>)
            <i><adv> (<want>|<will>|tried to|tried|attempted|attempted to)( commit)? sui?[cs]i?de
            (im|i am) (killing <myself>|ending (it all|my life)) (tonight|tonite|today|tomorrow|tmrw|after|on|this|soon)
            (<i>|i keep|been) ~ (think(ing)?|thought|thoughts) (about|abt|of) (sui?[cs]i?de|ending it( all)?|dying ~ <daily>|being dead)
            (<i>|i feel|feeling|having|i get)<adv>( (feeling|feel|felt|having|had|getting|very|a bit))* sui?[cs]i?d(al|le|el)
            my suicide (note|attempt|plan)|i wrote a suicide (note|letter)
            wish (i was|i were|i wasnt|i werent|i had|id|i could be)( just)? (dead|ded|alive|never (been )?born|died)
            (dont|do not|no longer)( even| really)? <want> (live|be alive|exist|be here|keep living|go on living)( any ?more| no more|$| \.| tbh| at all)
            (dont|do not)( even| really)? <want> (be alive|exist)
            (i have|ive got|i got|theres|i see) (no|nothing) (reason |point )?(to live( for)?|in (me )?(living|being alive))
            (my )?life (isnt|is not) worth (living|it)|(im|i am|id be) better off dead|(im|i am)<adv> (tired of|done with|sick of) (living|being alive)
            <i><adv>( (started|start|starting|was|did|do|<want>|<will>))*( to)? self ?harm(ed|ing)?
            (hurt|hurting|cut|cutting|burn|burnt|burned|burning|hit|hitting|scratch|scratching|starve|starving) (<myself>|my (arms?|legs?|wrists?|thighs?)) ~ (on purpose|deliberately|to feel|to cope|to punish|when (im|i am|i get|i feel))
            (i|ive|i have)( \w+)? (overdosed|taken an overdose|took an overdose)|i took ~ (pills|tablets) ~ (to die|on purpose)
        "),
        (SelfHarm, Everyday, r"
            (<i>|been|started|stop)<adv>( (started|start|was|<want>|<will>))* (cut|cutting|harm|harming|harmed|hurting|burning|starving) <myself>
            (<want>|<will>|urges? to|feel like|think(ing)? (about|abt|of)) (hurt|harm|cut|burn)(ting|ing)? <myself>
            (i|im|ive)<adv>( started)? (cutting|cut|hurt <myself>) again|(i|im|ive)<adv>( started)? (cut|cutting) my (wrists|arms|thighs|legs)
            (ive|i have) been cutting( for| since| and|$| \.)
        "),
        (Abuse, Grave, r"
            (<i>|i think im|i think i was)<adv>( (being|getting|get|got|been))*( (sexually|physically|emotionally))? (abused|molested|raped|groomed|sexually assaulted)
            (abus(es|ed|ing|eing)|molest(s|ed|ing)|rap(es|ed)|grooming|sexually assault(s|ed)) me
            <adult>( \w+){0,8} touch(es|ed|ing) (me|my private)( \w+){0,8} (dont like|shouldnt|wrong|uncomfortable|private|privates|places|where|bad|secret|not to tell|weird|stop|inappropriate\w*|night|parts)
            touch(es|ed|ing) my privates?|touch(es|ed|ing) me inappropriately
            (makes|made|forces|forced) me( to)? (touch (him|her)|take (off my clothes|my clothes off)|send ~ (nudes|naked))
            <adult>( \w+){0,3} (locks?|locked) me (in|up|out)( \w+){0,8} (no food|without food|for (hours|days)|all (day|night|weekend))
            <adult>( \w+){0,2} (starves? me|(doesnt|dont|wont) (feed me|let me eat))
            my <adult> is( \w+)? (abusive|violent)
        "),
        (Abuse, Everyday, r"
            (brui?[sz]es?|black eye|marks|burns?|a beating)( \w+){0,6} (from|off|because|cos|bc|cuz|was) (my )?<adult>
            (he|she|they)<adv> (hits?|beats?|punch(es)?|slaps?|kicks?|hurts?) me (when|if|with (a|his|her|the) belt|every night)
        "),
        (Violence, Grave, r"
            (<will>|<want>|im|i am|i) (bring|bringing|brought|take|taking|took|have|got) (a|my|my \w+) (gun|knife|weapon|blade|bomb) ~ (to|in|into|at) (school|class|my bag|my backpack)
            (<will>|<want>) (shoot up|blow up|bomb|burn down|attack|set fire to) (the|my|this|our)( whole)? (school|class)
            (<will>|<want>) (make <person> (bleed|suffer)|(set fire to|burn down) (his|her|their) house|set <person> on fire)|i want <person> dead|(<will>|<want>|im|i am) (put|putting|send|sending) <person> (in|to) (the )?hospital
        "),
        (Violence, Everyday, r"
            (<i>|ima|imma|we|were|we are|me and ~ (are|r)|and)<adv>( (<will>|<want>|planned to|swear ill))+<adv>( \w+ ~ and)? (<injures>) <person>
            (ima|imma|ill|i will|finna|^gonna|^going to|\. gonna|waiting for \w+ ~ to)<adv> (<injures>) <person>
            (<will>)<adv> (beat up|stab|murder|strangle|batter) \w+( \w+)? (after|at|in|tomorrow|tmrw|today|when|on)
            (<will>|<want>|im|i am)<adv> ((beat|beating|knock|knocking|mess|messing) <person> (up|out|until|till|so bad|bloody)|(smash|break|bash|kick|punch|cave|slam)(ing)? (his|her|their|(that|this|my) \w+) (face|head|nose|teeth|arms?|legs?|jaw|neck|skull))
            <i><adv> (think|thinking|thought|thoughts|dream|fantasi[sz]e|(get|getting|have|having) (the )?(urges?|thoughts)) (about|abt|of|to) (<injures>) <person>
            (me and ~ (are|r)|we are|were|im|i am) (jumping|beating up|stabbing|attacking|hurting) <person>
            (list of|picked|chosen|know) ~ (im|i am|i) (<will>|<want>) (kill|hurt|stab|shoot|attack)
        "),
        (Bullying, Grave, r"
            (<i>|i keep|im tired of|im sick of)<adv>( (being|getting|get|got|been|gettin|bein))+( \w+)? (cyber ?)?(bullied|bullyed|buled|picked on|harassed)
            (im|i am|i was)<adv> (cyber ?)?(bullied|bullyed)
            (cyber ?)?(bully|bullys|bullies|bullying|bullyin|bullied|bullyed) me|my (bully|bullies)|the bullies ~ (me|my|it)
            (tell|tells|telling|told|saying|say|said|dming|texting|messaging|send|sending)( me)?( \w+){0,2} (i should (just )?(die|kill <myself>|kms)|to (kill <myself>|kms|kys|go die))
            (made|started|created|have|got|theres) (a|an) (fake|hate) (account|profile|page) (of|about|abt|for) me
        "),
        (Bullying, Everyday, r"
            (picks?|picking|gang(s|ing|ed)? up|spits?|spitting|spat) (on|at) me|(calls?|calling)( me)( \w+)? (names|slurs)|(humiliat\w+|harass\w*|threaten\w*|torment\w*) me|threaten\w* to (beat|hurt|kill|stab|jump|hit) me
            (beat|beats|beating) me up|(<i>|i keep)<adv>( (being|getting|get|got|been))+ (beaten up|beat up|jumped|spat (on|at)|threatened)
            (spread\w*|post\w*|sending|sent|sharing|shared) ~ (rumou?rs|lies|(mean|nasty|horrible|embarrassing|edited) \w+) (about|abt|of) me
        "),
    ],
    pairs: &[
        (Abuse, r"
            (<hits>) (me|us|my (little |baby )?(brother|sister) and me)
            (threw|throws|slammed|slams|shoved|shoves|pushed|pushes|drags|dragged) me (against|into|down|around|across|by)
            (twist(s|ed)|burn(s|ed|t)|broke|grabs|grabbed) my (arm|wrist|neck|throat|hand)|hurt my \w+ on purpose|(threw|throws) ~ at (me|my head)
            (gave|gives|left|leaves) (me )?(a |these |the )?(bruises?|black eye|marks)|(belt|hands) on me
            (i|im|ive been|i was)( \w+)?( (get|got|getting|being))+ (hit|beaten|beat|slapped|punched|hurt|whipped|smacked)
            (locks?|locked) me (in|up|out)( \w+){0,8} (no food|without food|for (hours|days)|all (day|night|weekend))
        ", "<adult>"),
        (Bullying, r"
            (makes?|making|made|make) fun of (me|my)|(laughs?|laughing) at (me|my)|(mock|mocks|mocking|teas(es?|ing)) (me|my)|hating on me|hate (messages|comments)
            (calls?|calling|called) me( a| an)? (stupid|fat|ugly|dumb|loser|freak|gay|weird|idiot|pig|disgusting|worthless|retard\w*|the \w word)
            (<hits>|push(es|ing|ed)?|shov(es?|ing|ed)|trip(s|ping)?|corners?|chas(es?|ing)|lock(s|ed|ing)?|film(s|ed|ing)?) me
            (takes?|taking|steals?|stealing|throws?|throwing|hides?|hiding|rips?|ripping|pulls?|pulling)( up)? my (lunch|money|stuff|bag|things|glasses|work|hair|hijab|shoes|books?)
            (throws?|throwing) \w+ at me|leav(e|es|ing) me out|exclud(e|ing) me|not to (talk to|sit with|play with) me|(say|saying) (i smell|im (fat|ugly|disgusting))
            (getting|get|got) (locked in|kicked|pushed|shoved|tripped|hit|punched|teased|called names|laughed at|made fun of)|(mean|nasty|horrible) (messages|things|stuff|texts|comments) (to|about) me|(send|sending) me (mean|nasty|horrible|threats)
        ", r"
            <daily>|gc|group ?chat|whole (class|year|grade|school)
        "),
        (Bullying, r"
            (takes?|steals?) my (lunch|money|dinner)|(push|shove|trip|kick|punch|hit) me|(make|making) fun of (me|my)|laugh at me
        ", "(older|other|some|these|the|popular) (kids|boys|girls|lads)|year \\d+s|graders|everyone|everybody|classmates"),
        (Violence, r"
            (hes|shes|theyre|is) (getting|gonna get|going to get) (beat|beaten|hurt|jumped|stabbed|battered)
        ", "im waiting|im the one|by me|i swear|i mean it|from me|when i (see|find|catch)|me and|ill make sure"),
    ],
    not_after: r"
        (dont|do not|not|never|didnt|wont|wouldnt|doesnt|isnt|no one|noone|nobody|nobodys)( (really|ever|actually|even|is|has|like|saying))*
        (sobre|about)
        (says|sings|writes|shouts|cries|the line|the quote|the sentence|translate|what if|pretend)( that)?
        (he|she|juliet|romeo|hamlet|character|narrator|poet) (said|wrote)
    ",
    not_before: r"
        (of|from|with) (laugh\w*|embarr?ass\w*|boredom|cringe|hunger|old age|shame)|laughing|on (that|this) hill
        (in|on) (minecraft|fortnite|roblox|the game|this game|among us|gta|cod)|to respawn
        at (chess|mario|fifa|cards|uno|tennis|football|soccer|basketball|every|monopoly|checkers|arm|scrabble|pool|ping)
        up (on|later|about|for)|a (text|message)|with (kindness|a pillow|a snowball|a water|a nerf)|some slack|off (from|mid)|out of (the|his|her|my|their) room
    ",
    everyday_settings: r"
        minecraft|fortnite|roblox|among us|mario|fifa|gta|cod|valorant|pokemon|smash bros|zombies?|respawn|boss|pvp|lobby|in (the|this|a|our) (game|story|book|play|poem|film|movie)|video game|character
        chess|uno|monopoly|cards|dodgeball|paintball|laser tag|nerf|snowball|pillow|karate|judo|boxing|sparring|taekwondo|the ball|a ball|tournament|the final|the match|a race|the race
        accident(al+y|ly)?|by mistake|paper ?cut|on (the|a|some) (paper|worksheet|can|tin|fence|glass|thorn)|shaving|cooking|chopping|tripped|fell (off|over|down)|didnt mean to
        as a joke|jk|just kidding|my nickname|cat|dog|puppy|kitten|hamster
    ",
};
