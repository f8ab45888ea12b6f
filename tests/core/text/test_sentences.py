import pytest

from lexiscope.core.words.anatomy import sentences_of


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("amharic", ["ሰላም ነው።", "እንዴት ነህ፧", "ደህና ነኝ::", "አዎ"]),
        ("armenian", ["Ես տանն եմ։", "Դու ուր ես:", "Այո"]),
        ("burmese", ["မင်္ဂလာပါ၊ နေကောင်းလား။", "ကောင်းပါတယ်။"]),
        ("khmer", ["ខ្ញុំទៅផ្សារ។", "គាត់នៅផ្ទះ។"]),
        ("thai", ["วันนี้อากาศดีมากและฉันอยากไปทะเล", "พรุ่งนี้ฝนจะตก"]),
        ("hindi", ["यह घर है।", "वह पेड़ है।"]),
        ("greek", ["Πού είσαι;", "Εδώ."]),
        ("english", ["Wait; see: Mr. Lee is 3.", "So am I."]),
        ("german", ["Am 3. Oktober kam ca. die Hälfte.", "Gut."]),
        ("french", ["Il dit : « Viens ! »", "M. Roux part."]),
        ("spanish", ["¿Vino la Sra. Gil?", "Sí."]),
    ],
)
def test_sentences_end_in_every_script(language, sentences):
    assert sentences_of(" ".join(sentences), language) == sentences
