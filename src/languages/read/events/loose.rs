//! Finding a program's phrase in text that was wrapped, escaped or retyped.

/// Text without its case, spaces, apostrophes and backslashes.
pub(crate) struct Loose {
    letters: String,
    /// For each byte of `letters`, where its character is in the text.
    offsets: Vec<usize>,
}

impl Loose {
    pub fn new(text: &str) -> Self {
        let mut loose = Self { letters: String::new(), offsets: Vec::new() };
        for (at, character) in text.char_indices() {
            if !character.is_whitespace() && !matches!(character, '\'' | '’' | '\\') {
                loose.letters.push(character.to_ascii_lowercase());
                loose.offsets.resize(loose.letters.len(), at);
            }
        }
        loose
    }

    /// Where the phrase first starts in the text.
    pub fn find(&self, phrase: &Self) -> Option<usize> {
        let start = memchr::memmem::find(self.letters.as_bytes(), phrase.letters.as_bytes())?;
        self.offsets.get(start).copied()
    }

    pub fn position(&self, phrase: &str) -> Option<usize> {
        self.find(&Self::new(phrase))
    }

    pub fn has_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.position(phrase).is_some())
    }
}
