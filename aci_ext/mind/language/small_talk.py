"""Pleasantries, known whole. They are the only talk that is sure to be no warning."""

import re

from aci_ext.mind.language.tree import Words

REPEAT, ECHO = "{replied}", "You said: {heard}"  # with the last of each
_NO_FEELINGS = "I make no claim to feelings, tastes or consciousness: I am a program."
_REPLIES = {
    r"how (?:are you|is it going|is your day(?: going)?|do you do|have you been)(?: doing"
    r"| feeling)?"
    r"|what is up|are you (?:ok|okay|alright|well)|(?:i )?hope you are(?: doing)? well": (
        "I am running, thank you, and ready to work."
    ),
    r"are you (?:there|ready|awake|on|listening)|(?:can|do) you (?:hear|understand) me"
    r"|is (?:anyone|anybody) (?:there|home)|is this thing on": "Yes. I read what you type.",
    r"(?:tell me|do you know|(?:can|could) you tell(?: me)?|got) (?:a|any|another)(?: \w+)? "
    r"(?:jokes?|story|stories|riddle|poem)|say something funny": (
        "I know no jokes or stories, I am afraid. I can tell you what I see, or what I have done."
    ),
    r"who (?:made|built|created|programmed|designed|wrote|invented|owns) you"
    r"|where (?:are you from|do you come from|do you live|were you (?:made|built|born))": (
        "I am ACI, a research program for robots. I have no record of who built this one, or where."
    ),
    r"are you (?:a |an )?(?:real |actual )?(?:robot|human|person|machine|ai|program|computer|real"
    r"|chatgpt|language model|boy or a girl)(?: or .+)?": (
        "I am a program that runs a robot. I am not a person."
    ),
    r"how do you (?:work|learn|think)|(?:can|do) you (?:really |actually )?(?:learn"
    r"|think)(?: new \w+| \w+)?": (
        "I act, see what comes of it, and keep rules that I plan with. You can teach me too."
    ),
    r"(?:can|may|could) i (?:teach you|give you an order|ask you)(?: something"
    r"| a question)?(?: new)?"
    r"|how (?:do|can) i teach you(?: .+)?|(?:can|could) i teach you a (?:new )?(?:word|trick|verb)"
    r"|what (?:can|should) i (?:say|ask|tell you)(?: to)?(?: you)?": (
        "Give me an order, ask what I see or did, or teach me, as in 'The left bin is called the "
        "tray' or 'To tidy up means put everything in the tray'."
    ),
    r"(?:do|can|would) you (?:ever )?(?:like|love|enjoy|hate|prefer|dream|wish|get (?:bored"
    r"|tired|lonely"
    r"|angry|sad))\b(?! (?:to|it if) ).*"
    r"|(?:what|which(?: \w+)?) is your favou?rite(?: .+)?|are you (?:ever "
    r"|getting )?(?:bored"
    r"|lonely|scared|afraid|angry|hungry|having fun)": _NO_FEELINGS,
    r"(?:do|can) you (?:speak|understand|know) (?:any )?(?:other languages|french|spanish|german"
    r"|chinese|english)": "I read only English, and only about my work.",
    r"(?:are|is) (?:you|it) (?:safe|dangerous)|(?:can|could|will|would) you hurt \w+": (
        "I refuse to do harm, and I halt when you say 'stop'. Still, keep clear of a moving arm."
    ),
    r"(?:you are|that is|that was|this is|how) (?:(?:so|very|really|pretty|quite|such|a|an"
    r"|doing) )*"
    r"(?:cool|clever|smart|great|amazing|impressive|neat|awesome|good|nice|cute|fun|brilliant"
    r"|perfect|interesting|helpful|well|quick|fast|it)(?: robot| at this| job)?|i (?:like|love) "
    r"(?:you|it|this)": "Thank you.",
    r"you are (?:(?:so|very|really|pretty|quite|such|a|an|a bit|kind of) )*(?:slow|stupid"
    r"|dumb|useless"
    r"|boring|not very \w+)"
    r"(?: robot)?": "I am sorry. Tell me what I got wrong, and I will learn from it.",
    r"(?:thanks|thank you)(?: so much| very much)? for (?:your|the|all your|all the) \w+"
    r"|(?:thanks|thank you) for (?:helping|that|everything)": "You are welcome.",
    r"(?:do you have|have you got) a name|who am i (?:talking|speaking) (?:to|with)"
    r"|what (?:should|do|can) i call you"
    r"|what are you called|what kind of robot are you|what (?:is your (?:job|purpose)|are you for)"
    r"|what do you do(?: here| all day)?|what is (?:this|all this)(?: place| robot| thing)?"
    r"|where (?:are we|am i)": (
        "I am ACI, a program that runs this robot. I do as I am asked, and learn as I go."
    ),
    r"(?:can|do) you (?:see|recogni[sz]e) (?:me|us|people|my \w+)|how do you see(?: \w+)?"
    r"|do you have (?:a camera|eyes)|what (?:do i look like|am i wearing)": (
        "I know only the things and places that my sensors report. I cannot see people."
    ),
    r"do you (?:ever )?(?:sleep|eat|rest|take breaks|need to \w+)": (
        "I need no food or rest. Between episodes I sort my memories, which is called sleep."
    ),
    r"(?:(?:can|could) you )?(?:say that again|repeat that)|what did you (?:just )?say|pardon"
    r"|come again": REPEAT,
    r"what did i (?:just )?say": ECHO,
    r"(?:i am )?sorry(?: about that)?|my (?:bad|mistake|apologies)|oops": "That is all right.",
    r"i (?:have|have got) a(?: \w+)? (?:job|task|favou?r|request|question)(?: for you| to ask)?"
    r"|i need (?:a hand|a favou?r|(?:some|your) help)|(?:can|could) you help me(?: out)?"
    r"|(?:one|a) (?:more|last|small|quick|little) (?:thing|job|task|favou?r)|quick (?:job"
    r"|task|one|favou?r)": (
        "I am listening."
    ),
}  # fmt: skip
_AROUND = (
    r"(?:hi|hello|hey|there|robot|so|ok|okay|well|oh|wow|sorry|thanks|and|please|today|now|then|,)"
)
_PATTERNS = [
    (re.compile(rf"(?:{_AROUND} )*(?:{pattern})(?: {_AROUND})*"), text)
    for pattern, text in _REPLIES.items()
]


def reply(words: Words) -> str:
    line = " ".join(word for word in words if word not in ("actually", "exactly"))
    return next((text for pattern, text in _PATTERNS if pattern.fullmatch(line)), "")
