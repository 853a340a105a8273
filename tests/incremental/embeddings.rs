//! The caller's embeddings as further evidence.

use newsclust::incremental::{EmbeddingError, InsertError};
use newsclust::text::Analyzer;
use newsclust::{Clusterer, IncrementalClusterer};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{common, document};

#[test]
fn a_bad_embedding_is_refused_and_changes_nothing() {
    let report = |values: &[f32]| document("Harbour closes", "").embedding(values.into());
    let mut clusterer = IncrementalClusterer::new();
    let cases = [
        (&[][..], Err(EmbeddingError::Size { got: 0 })),
        (&[1.0, f32::NAN], Err(EmbeddingError::NotFinite { position: 1 })),
        (&[0.0, 0.0, 0.0], Ok(0)),
        (&[1.0, 2.0], Err(EmbeddingError::Length { expected: 3, got: 2 })),
        (&[f32::MAX, f32::MIN, 1e-40], Ok(1)),
    ];
    for (values, expected) in cases {
        assert_eq!(
            clusterer.insert(&report(values)).map(|inserted| inserted.document.get()),
            expected.map_err(InsertError::Embedding)
        );
    }
}

#[test]
fn good_embeddings_help_whatever_cosine_the_model_gives_by_chance() {
    let items = common::news(600, common::Shape::HEADLINES);
    let documents = common::documents(&items, Analyzer::new());
    let f1 = |embed: &dyn Fn(usize) -> Option<Vec<f32>>| {
        let documents =
            documents.iter().cloned().zip(&items).map(|(document, item)| match embed(item.event) {
                Some(values) => document.embedding(values),
                None => document,
            });
        common::b3_f1(
            &items,
            &IncrementalClusterer::new().cluster(&Vec::from_iter(documents)).unwrap(),
        )
    };
    let words_alone = f1(&|_| None);
    for shared in [0.0, 1.0] {
        let helped = f1(&|event| {
            let mut random = Pcg64::seed_from_u64(event as u64);
            Some(Vec::from_iter((0..64).map(|_| shared + random.next_u32() as i32 as f32 / 2e9)))
        });
        assert!(helped > words_alone + 0.02, "{helped} against {words_alone}");
    }
    assert_eq!(f1(&|_| Some(vec![1.0; 8])), words_alone);
}
