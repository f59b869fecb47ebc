"""The headers, coins and weights of lists in German, French, Spanish, Italian and Portuguese."""

import re
import unicodedata
from collections.abc import Iterable

from ....rules.model.refusal import Refusal

# The words for the columns, without their accents. The earlier word wins.
TITLES = {
    "name": "ware waren gegenstand gegenstande artikel bezeichnung produkt ausrustung waffe rustung nom nome nombre "
    "objet objets objeto objetos oggetto oggetti articulo articolo artigo designation marchandise produit producto "
    "prodotto produto mercancia merce mercadoria equipement equipo equipaggiamento equipamento materiel arme arma "
    "armure armadura armatura beschreibung descripcion descrizione descricao",
    "value": "preis preise prix precio precios prezzo prezzi preco precos kosten cout coste costo custo tarif "
    "stuckpreis kaufpreis prixunitaire wert valeur valor valore",
    "weight": "gewicht gew last poids pds masse peso",
    "points": "punkte puntos punti pontos schaden degats dano danni danno",
    "category": "kategorie gruppe warengruppe categorie categoria",
}
_FOREIGN = {"po", "pc", *" ".join(TITLES.values()).split()}
_WORDS_FOR = {
    "gp": "gm gs goldmunze goldmunzen goldstuck goldstucke po or mo oro ouro",
    "sp": "sm ss silber silbermunze silbermunzen silberstuck silberstucke pa argent ma argento plata prata",
    "cp": "km ks kupfer kupfermunze kupfermunzen kupferstuck kupferstucke pc cuivre mc mr rame cobre",
    "platinum": "pm platin platinmunze platinmunzen platine ppt mpt pl platino platina",
    "lb": "pfund pfd livre livres libra libras libbra libbre",
    "g": "gramm gramme grammes gramo gramos grammi grama gramas",
    "kg": "kilogramm kilogramme kilogrammes chili quilo quilos",
    "free": "gratis kostenlos gratuit gratuito",
}
_UNITS = {word: ours for ours, words in _WORDS_FOR.items() for word in words.split()}
# Plata and prata are silver, and platine and platino are not. So these words tell what pp and mp stand for.
_TELLING_WORDS = {
    "iberian": "nombre objeto objetos articulo artigo precio precios preco precos coste custo valor ppt mpt pl",
    "italian": "oggetto oggetti articolo prezzo prezzi valore ma mr",
    "northern": "preis preise kosten wert gewicht nom objet objets prix cout tarif valeur poids pa",
}
_AMBIGUOUS_COINS = {
    "pp": {"iberian": "sp", "italian": "platinum", "northern": "platinum"},
    "mp": {"iberian": "sp", "italian": "platinum", "northern": "mp"},
}
_PIECES_OF = re.compile(r"\b(?:pieces?|piezas?|monedas?|monet[ae]|pecas?|moedas?) (?:de |di |d['’] ?)")
_WORD = re.compile(r"[^\W\d_]+")
PRICES_IN = re.compile(r"\b(?:preise|prix|precios|prezzi|precos)\b[a-z ]{0,30} (?:in|en|em) (.{2,30})")

Tongues = frozenset[str]  # that a list may be in; none is English


def unaccented(text: str) -> str:
    text = text.casefold()
    return text if text.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def tongues_of(cells: Iterable[str]) -> Tongues:
    """Return the languages that fit the words of a header and its prices."""
    words = {word for cell in cells for word in _WORD.findall(unaccented(cell[:60]))}
    told = [tongue for tongue, telling in _TELLING_WORDS.items() if words.intersection(telling.split())]
    return frozenset(() if words & {"gp", "sp", "cp"} else told or (_TELLING_WORDS if words & _FOREIGN else ()))


def in_english(text: str, tongues: Tongues = frozenset()) -> str:
    """Return an amount or a title with our words for its coins and weights, or as it is if it has no others."""

    def ours(found: re.Match[str]) -> str:
        meanings = {_AMBIGUOUS_COINS[found[0]][tongue] for tongue in tongues if found[0] in _AMBIGUOUS_COINS}
        if len(meanings) > 1:
            raise Refusal(f'"{found[0]}" could be silver or platinum: write sp or platinum')
        return meanings.pop() if meanings else _UNITS.get(found[0], found[0])

    if len(text) > 100 or not _WORD.search(text):
        return text
    plain = unaccented(text)
    translated = _WORD.sub(ours, _PIECES_OF.sub("", plain))
    return text if translated == plain else translated
