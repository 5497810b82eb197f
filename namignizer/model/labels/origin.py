"""The naming tradition that a spelling belongs to. It never says where a person is from."""

from dataclasses import dataclass

from namignizer.model.labels.label import Label, synonyms_in

_OTHER_WORDS = """
albanian: albania
american: america, us, usa, united states
arabic: arab, arabian, egypt, egyptian, iraqi, jordanian, lebanese, saudi, syrian
armenian: armenia
azerbaijani: azerbaijan, azeri
brazilian: brazil
breton: brittany
bulgarian: bulgaria
burmese: burma, myanmar
catalan: catalonia
chinese: china, mandarin
croatian: croatia, croat
czech: czechia, czech republic, bohemian
danish: denmark
dutch: netherlands, holland, flemish
english: england, british, britain, uk
estonian: estonia
filipino: philippines, philippine, tagalog
finnish: finland
french: france
georgian: georgia
german: germany, austrian, austria
greek: greece
hebrew: israel, israeli
hungarian: hungary, magyar
icelandic: iceland
indian: india, hindi
indonesian: indonesia, javanese
irish: ireland, irish gaelic
italian: italy
japanese: japan
kazakh: kazakhstan
kenyan: kenya
khmer: cambodia, cambodian
korean: korea
latvian: latvia
lithuanian: lithuania
macedonian: macedonia, north macedonia
maghrebi: maghreb, north african, algeria, algerian, morocco, moroccan, tunisia, tunisian
maori: māori
mexican: mexico
mongolian: mongolia, mongol
norwegian: norway
old norse: norse, viking, oldnorse
persian: persia, iran, iranian, farsi
polish: poland
portuguese: portugal
romanian: romania, moldovan
russian: russia
scottish: scotland, scots, scottish gaelic
senegalese: senegal, wolof
serbian: serbia, serb
slovak: slovakia, slovakian
slovenian: slovenia, slovene
spanish: spain, castilian
swahili: tanzania, tanzanian
swedish: sweden
thai: thailand
turkish: turkey, türkiye
ukrainian: ukraine
uzbek: uzbekistan
vietnamese: vietnam
welsh: wales
"""


@dataclass(frozen=True)
class Origin(Label):
    name: str = "origin"

    option = "origin"
    synonyms = synonyms_in(_OTHER_WORDS)
