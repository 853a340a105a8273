//! The usual wording of paywalls, cookie walls, dead pages and small print, so that these are
//! caught the first time. Other wordings and languages are learned when they come again.

use std::ops::Range;
use std::sync::OnceLock;

use crate::hash::IdMap;
use crate::text::Analyzer;
use crate::text::gist::Gist;
use crate::{Document, Language};

/// For each language, words of which a notice has at least one, and words that fill the rest of it.
#[rustfmt::skip]
const VOCABULARY: [(&str, &str, &str); 6] = [
    ("en",
     "subscribe subscriber subscription paywall login log cookies javascript browser adblocker blocker \
      captcha robot denied newsletter copyright reserved rebroadcast redistributed unavailable 404 article page content longer",
     "access account accept ad advertising agree already analyse analytics app available browsing \
      cancel choices click consent continue create currently daily device digital disable email \
      enable enjoy error exclusive exist experience expired follow found free full get help human \
      improve inbox information journalism keep latest learn limit looking manage material may \
      member membership month monthly moved must need news offer online partners password personalised \
      personalized please plan policy preferences premium privacy published reached read reader region \
      register remaining removed report requested required rest rewritten broadcast rights \
      service settings sign site social media sorry start store story support terms thank today \
      traffic trial try turn unlimited unlock us use verify view visit website \
      anytime apply authenticate billed brand complete measure per prevent provide quality reject \
      renew spam week"),
    ("de",
     "abo abonnement abonnenten abonnieren cookies javascript browser werbeblocker artikel seite inhalt",
     "akzeptieren aktivieren anmelden bereits bitte datenschutz einloggen exklusiv gefunden kostenlos \
      leider lesen mehr monat nutzen registrieren testen verfügbar verwenden webseite website \
      weiterlesen zugang zugriff zustimmen"),
    ("es",
     "suscríbete suscribirse suscripción suscriptor suscriptores cookies javascript artículo página contenido",
     "acceso aceptar continuar cuenta disponible encontrada exclusivo experiencia gratis ilimitado inicia \
      leer leyendo límites mejorar navegador política privacidad regístrate seguir sesión sitio utiliza web"),
    ("fr",
     "abonnez abonné abonnement cookies javascript article page contenu",
     "accepter accès compte confidentialité connectez continuer déjà disponible expérience gratuit \
      illimité introuvable lecture lire navigateur plus réservé reste site suite utilise"),
    ("it",
     "abbonati abbonamento cookie javascript articolo pagina contenuto",
     "accedi accesso accetta continua disponibile esperienza già gratis illimitato leggere privacy \
      registrati riservato sito trovata utilizza"),
    ("pt",
     "assine assinante assinatura cookies javascript artigo página conteúdo",
     "aceitar acesso cadastre continuar disponível encontrada exclusivo experiência faça ilimitado \
      lendo ler login política privacidade site utiliza"),
];

/// The most terms in a body that is judged by its wording.
const LONGEST: usize = 80;

/// A language's terms, as the default analyser makes them, with whether each is a telling one.
fn vocabulary(language: Language) -> Option<&'static IdMap<u64, bool>> {
    static TERMS: [OnceLock<IdMap<u64, bool>>; 6] = [const { OnceLock::new() }; 6];
    let index = VOCABULARY.iter().position(|(code, ..)| Language::known(code) == language)?;
    Some(TERMS[index].get_or_init(|| {
        let (_, telling, filling) = VOCABULARY[index];
        let words = Analyzer::new().analyze(telling, filling, Some(language));
        let terms = words.iter().flat_map(Document::terms);
        terms.map(|term| (term.id.0, term.title_count > 0)).collect()
    }))
}

/// Whether two thirds of a passage are a notice's words, with a telling one among them.
pub(super) fn reads_as_notice(document: &Document, passage: Range<usize>) -> bool {
    passage.len() >= 2 && is_worded_as_notice(document, passage.clone(), passage.len() / 3)
}

/// Whether a whole page is a notice, title and all. News about cookies has other words in its title.
pub(super) fn is_error_page(document: &Document, title: Range<usize>) -> bool {
    is_worded_as_notice(document, title, 0) && reads_as_notice(document, document.body())
}

fn is_worded_as_notice(document: &Document, passage: Range<usize>, most_others: usize) -> bool {
    let length = passage.len();
    let Some(vocabulary) = vocabulary(document.language).filter(|_| length <= LONGEST) else {
        return false;
    };
    let (mut numbers, mut others, mut has_telling_word) = (0, 0, false);
    for term in document.terms_in(passage) {
        match vocabulary.get(&term.id.get()) {
            Some(is_telling) => has_telling_word |= is_telling,
            // A year or a price.
            None if term.is_number && numbers == 0 => numbers += 1,
            None if others == most_others => return false,
            None => others += 1,
        }
    }
    has_telling_word
}

/// Where the closing sentences that read as a notice begin, such as the paywall after a teaser.
pub(super) fn start_of_small_print(document: &Document, text: Range<usize>, gist: Gist) -> usize {
    let small_print = document.sentences(text.clone()).rev().take_while(|sentence| {
        reads_as_notice(document, sentence.clone()) && !gist.is_told_in(document, sentence.clone())
    });
    small_print.last().map_or(text.end, |sentence| sentence.start)
}
