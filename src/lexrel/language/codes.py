"""The codes of languages."""

from __future__ import annotations

# ISO 639's three-letter codes, as wordnets use them, each followed by its two-letter one.
_CODES = """
    afr af  als sq  amh am  ara ar  arb ar  aze az  bel be  ben bn  bos bs  bre br  bul bg  cat ca
    ces cs  cmn zh  cym cy  dan da  deu de  ell el  eng en  epo eo  est et  eus eu  fao fo  fas fa
    fin fi  fra fr  gla gd  gle ga  glg gl  guj gu  heb he  hin hi  hrv hr  hun hu  hye hy  ind id
    isl is  ita it  jpn ja  kat ka  kaz kk  khm km  kor ko  lat la  lav lv  lit lt  ltz lb  mal ml
    mar mr  mkd mk  mlt mt  mon mn  msa ms  nep ne  nld nl  nno nn  nob nb  nor nb  no nb   oci oc
    pol pl  por pt  ron ro  rus ru  slk sk  slv sl  spa es  sqi sq  srp sr  swa sw  swe sv  swh sw
    tam ta  tel te  tgl tl  tha th  tur tr  ukr uk  urd ur  uzb uz  vie vi  yid yi  zho zh  zsm ms
""".split()  # noqa: SIM905
_SHORT = dict(zip(_CODES[::2], _CODES[1::2], strict=True))


def language_code(tag: str) -> str:
    """The shortest code of a tag's language, without its region.

    >>> language_code("de-AT"), language_code("deu"), language_code("EN")
    ('de', 'de', 'en')
    """
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    return _SHORT.get(code, code)
