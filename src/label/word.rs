//! What a [`Passage`](super::Passage) tells about each of its words.

/// How much a word says about a result's subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// An ordinary word. It groups results, and every label has one.
    Content,
    /// A word that starts with a digit. It groups results, and can be part of a label.
    Number,
    /// A word that says too little alone, such as "Home". It can be part of a label.
    Generic,
    /// A word of the query. It can be part of a label.
    Query,
    /// A stop word, an adverb or a weekday. It can only stand between the words of a label.
    Function,
}

/// A word's part of speech, as guessed from word lists, its ending and its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WordClass {
    /// A noun or a name. In a language with no word list, any word that is not a stop word.
    Noun,
    /// An adjective, or a participle that is used as one.
    Adjective,
    /// A verb.
    Verb,
    /// A word that starts with a digit.
    Number,
    /// A word that may be a noun, though nothing shows that it is.
    Unknown,
    /// Any other word.
    Other,
}

/// How closely a word belongs to the word before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Link {
    /// They are not in one noun phrase.
    Apart,
    /// They are in one noun phrase, as in "travel ban".
    Joined,
    /// They are parts of one name or word, as in "Sri Lanka", "self-driving" or "ma túy".
    Bound,
}
