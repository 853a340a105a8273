//! Groups a few headlines into stories: `cargo run --example quickstart`.

use newsclust::tracker::{AddError, Article, StoryTracker};

/// Fictional news, as `(id, source, title)`.
const FEED: [(&str, &str, &str); 6] = [
    ("a1", "Meridian Wire", "Cargo ship strikes Tarnwick Bridge in fog"),
    ("a2", "The Daily Ledger", "Bank of Veldmark cuts interest rates"),
    ("a3", "Harbour Post", "Tarnwick Bridge shut after cargo ship hits pier"),
    ("a4", "Field & Orbit", "Otters return to the Sedge Marshes"),
    ("a5", "Radio Veldmark", "Surprise cut in interest rates from Bank of Veldmark"),
    ("a6", "Evening Lantern", "Ship that hit Tarnwick Bridge had lost its steering"),
];

fn main() -> Result<(), AddError> {
    let mut tracker = StoryTracker::new();
    for (id, source, title) in FEED {
        // Real articles do better with `.body(text)` and `.published(time)` as well.
        let update = tracker.add(Article::new(id, title).source(source))?;
        println!("{id} is in story {}", update.story());
    }

    for story in tracker.top(10) {
        println!("\n{}", story.title());
        for article in story.articles() {
            println!("  {}: {}", article.source().unwrap_or("unknown"), article.title());
        }
    }
    Ok(())
}
