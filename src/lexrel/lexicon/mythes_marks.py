"""What the marks in MyThes files mean, in the languages of LibreOffice's thesauri.

A mark stands in brackets beside a term, or in the first field of a meaning. Marks are written here
in lower case. One with several words, such as `(ugs., fig.)`, is known if each of its words is.
"""

from lexrel.lexicon.relations import ANTONYM, HYPERNYM, SYNONYM

NEAR = "near"  # close in meaning, but no synonym
UNRELATED = "unrelated"  # listed beside the headword for a reason other than its meaning

# What the term is to the headword. The names that `relations.known` has count too.
RELATIONS = {
    "synonym": SYNONYM,
    "sinônimo": SYNONYM,  # Portuguese
    "синоним": SYNONYM,  # Russian
    "antonym": ANTONYM,  # English, Slovak
    "ant": ANTONYM,  # Indonesian
    "andheiti": ANTONYM,  # Icelandic
    "antonim": ANTONYM,  # Polish
    "antònim": ANTONYM,  # Catalan
    "antónimo": ANTONYM,  # Spanish
    "antï¿½nimo": ANTONYM,  # the same, as the Spanish file garbles it
    "protipomenka": ANTONYM,  # Slovene
    "антоним": ANTONYM,  # Russian
    "generic term": HYPERNYM,
    "hiperònim": HYPERNYM,  # Catalan
    "kat.": HYPERNYM,  # Hungarian
    "kategória": HYPERNYM,  # Hungarian
    "nadpomenka": HYPERNYM,  # Slovene
    "oberbegriff": HYPERNYM,  # German
    "pojęcie nadrzędne": HYPERNYM,  # Polish
    "yfirheiti": HYPERNYM,  # Icelandic
    "podpomenka": "hyponym",  # Slovene
    "pojęcie podrzędne": "hyponym",  # Polish
    "underbegreb": "hyponym",  # Danish
    "undirheiti": "hyponym",  # Icelandic
    "unterbegriff": "hyponym",  # German
    "related term": NEAR,
    "similar term": NEAR,
    "связанный термин": NEAR,  # Russian
    "сходный термин": NEAR,  # Russian
    "пор.": NEAR,  # Ukrainian: compare
    "порівн.": NEAR,  # Ukrainian: compare
    "jel": UNRELATED,  # Hungarian: a heading to find a symbol under
    "névnap": UNRELATED,  # Hungarian: the names that share a name day
}

# The parts of speech that lexrel has. The others are among the remarks.
PARTS_OF_SPEECH = {
    "noun": """
        noun n n. nom s s. sam. sb. subst substantivo podst. m. f. lietv hk. kk. kvk.
        s.m. s.f. s.m.f. s.m.inv. s.f.inv. s.m.f.inv. s.m.pl. s.f.pl.
        същ. сущ. اسم مصدر ना
    """,
    "verb": """
        verb v v. vb vb. verbe verbo gl. slov. tr. intr. prnl. intr.-prnl. v.tr. v.intr.
        гл. فعل क्रिया अक्रि सक्रि कक्रि प्रेक्रि
    """,
    "adj": "adj adj. a adjective adjectif adxectivo agg. agg.inv. lýsingarorð prid. příd. прил. वि",
    "adv": "adv adv. r adverb adverbe adverbio avv. prisl. přísl. нар. क्रियो",
}

# The remarks that keep a term from being an ordinary word's answer, the strongest first.
REGISTERS = {
    "coarse": """
        vulg. vulgar offensive derogatory pejorative derb abwertend beleidigend schimpfwort
        vulgarisme despectiu vulgær rå ondsindet wulg. obraźl. peior. depr. бранн. vulgarizmus
        slabšalno nizko vulgarno знев. зневажливо погордл. лайл. вульг.
    """,
    "slang": "slang argot jugendsprache jugendsprachlich salopp jargon arg. žargon sleng",
    "archaic": """
        archaic obsolete dated old-fashioned veraltet veraltend altertümelnd fornt przestarz. înv.
        archaizmus zastarelo starinsko заст.
    """,
}

# Remarks on register, region, subject and grammar, which leave a synonym a synonym.
REMARKS = {
    "any language": "- ? ... .. fig. fam. vulg. pl. poet. pop. lit. loc. prep pron num",
    "Arabic": "ه ها هم ت وا الشيء الشَيء الشَيْء الشَيءَ عَنْهُ عَن عَنه فيه فيهِ في به بِهِ إِلَيه عَلَيْه عَلَيهِ",
    "Bulgarian": """
        словосъч. предл. частица межд. съюз числ.ред. числ.бр. обобщ.мест. пок.мест. въпрос.мест.
        отр.мест. неопред.мест. прит.мест.
    """,
    "Catalan": "figurat vulgarisme cultisme despectiu intensificador mallorca algú gos",
    "Czech": """
        jm. se si angl. něm. dialekt přeneseně komu čeho botanika zoologie biologie mikrobiologie
        hydrobiologie meteorologie chemie vodárenství vody
    """,
    "Danish": """
        daglig tale fagudtryk vulgær rå ondsindet pluralis juridisk musik sig ud ind op ned på med
        af ad til i for
    """,
    "English": """
        archaic dated obsolete old-fashioned rare formal informal colloquial colloq. slang vulgar
        offensive derogatory pejorative humorous literary poetic figurative technical dialect
        regional british american us uk australian chiefly law medicine plural singular
        transitive intransitive abbreviation trademark
    """,
    "French": """
        familier argot interjection pronom preposition determinant conjonction nombre abreviation
    """,
    "Galician": """
        masculino feminino transitivo intransitivo pronominal participio símbolo abreviatura pronome
        preposición contracción interxección conxunción numeral
    """,
    "German, register": """
        ugs. geh. derb salopp fachspr. jargon hauptform variabel selten vereinzelt veraltet
        veraltend altertümelnd historisch neol. abwertend aufwertend negativ positiv ironisch
        ironisierend halb-ironisch sarkastisch spöttisch scherzhaft scherzh. halb-scherzhaft
        scherzhaft-ironisch verhüllend verniedlichend drohend emotional aggressiv beleidigend
        bewundernd respektvoll feierlich schimpfwort spruch sprichwort sprichwörtlich redensart
        redensartlich floskelhaft formelhaft zitat anrede ausruf gruß amtsdeutsch papierdeutsch
        verwaltungsdeutsch bildungssprachlich jugendsprachlich jugendsprache kindersprache
        kindersprachlich jägersprache poetisch literarisch eingeschränkter gebrauch stark leicht
    """,
    "German, region and origin": """
        landschaftlich österr. schweiz. süddt. norddt. norddeutsch niederdt. plattdeutsch ruhrdt.
        westdeutsch ddr bair. schwäbisch badisch alemannisch fränk. pfälzisch rheinisch kölsch berl.
        berlinerisch sächsisch thüringisch westfälisch ostfriesisch kärntnerisch südtirolerisch
        engl. franz. ital. span. lat. griechisch römisch japanisch
    """,
    "German, subject": """
        medizinisch med. botanisch bot. zoologisch zool. biologisch juristisch jur. militärisch mil.
        biblisch bibl. bib. religiös journal. presse kaufm. polit. tech. seemännisch mathematisch
        linguistisch wissenschaftlich film theater sport markenname handelsname eigenname
    """,
    "German, grammar": """
        weibl. männl. plur. superlativ abkürzung kurzform symbol einheitenzeichen verstärkung
        nachgestellt einschub gradpartikel
    """,
    # These show how a term is used: `(sich) freuen`, `beruhen (auf)`.
    "German, optional words": """
        sich jemand jemandem jemanden jemandes etwas sache person es mir der die das den dem des ein
        eine einen einem einer eines sein seine seinen seinem seiner ist gibt haben werden bleiben
        können müssen wollen lassen machen tun kommen stehen an auf aus bei bis durch für gegen in
        im mit nach über um unter von vor wegen zu zum zur zwischen als wie dass wenn und oder aber
        auch ganz ganzen sehr so wieder schon mehr da darauf noch ja na nur doch mal einmal völlig
        total voll jetzt einfach gut richtig selbst alles weiter immer gerade wohl hier viel beinahe
        irgendwo irgendwohin irgendwie miteinander großer großen großes große absichtlich
        zeitliches zeitlicher
    """,
    "Hungarian": "nagybetű röv. hely.",
    "Icelandic": """
        fornt sjaldan sjaldgæft skáldamál ljóðrænn talmál óformlegt nýyrði staðbundið málfar ft.
        kvendýr karldýr kona
    """,
    "Indonesian": "p",
    "Nepali": "नायो विबो संयो संवा सर्व",
    "Norwegian": "muntlig mening terminologisk m.fl. seg av ut om opp mot over en sammen",
    "Polish": """
        pot. przestarz. książk. żart. specjalist. wulg. oficj. obraźl. nadużyw. euf.
    """,
    "Romanian": """
        înv. reg. rar livr. arg. peior. depr. ir. impr. concr. glumeț eufemistic astăzi ieșit din uz
        grecism turcism franțuzism englezism rusism latinism slavonism transilv. tran-silv. mold.
        ban. bucov. olt. maram. munt. dobr. nordul sudul vestul estul prin în și mai ales la art.
        art invar. interj conj -l -și local temporal cauzal instrumental tehn. anat. mat. muz. fiz.
    """,
    "Russian": "прост. простор. жен. муж. множ. ирон. шуточн. бранн. что",
    "Slovak": "hovorovo term. nesprávne archaizmus poeticky vulgarizmus",
    "Slovene": """
        ekspresivno zastarelo starinsko pogovorno slabšalno narečno neknjižno strokovno žargon nizko
        sleng ljubkovalno otroško vulgarno šaljivo anatomija zaim. povdk. vez. predl.
    """,
    "Spanish": "norae p. us. interj.",
    "Ukrainian": """
        див. ще розм. рідше рідко рідк. зрідка частіше обл. заст. підсил. сильніше фам. перен. прям.
        поез. образно образн. книжн. знев. зневажливо погордл. лайл. вульг. фольк. ірон. жарт.
        пестл. уроч. міф. іст. дорев. військ. с.-г. фраз. зб. мн. безос. предик. лише докон. недок.
        кого кому ким що чого чому чим куди звідки на до з за в у від коло проти і зробити образній
        мові вищій мірі дуже злегка
    """,
}

# Free text follows these, and says which sense is meant: `(s.m. Tirocinio)`, `(про вітер)`.
OPENERS = """
    s.m. s.f. s.m.f. s.m.inv. s.f.inv. s.f.pl. v. v.tr. v.intr. agg. agg.inv. avv. cong. inter.
    prep. pron. про напр. např. recoméndase
"""
