//! Results that are no more than their fields.

use newsclust::label::LabelCluster;
use newsclust::tracker;
use pyo3::prelude::*;

/// A class with read-only attributes, equality, and a `repr` that shows them all.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[pyclass(frozen, eq, get_all, module = "newsclust")]
        #[derive(Clone, PartialEq)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        #[pymethods]
        impl $name {
            fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
                super::repr(slf, &[$(stringify!($field)),*])
            }
        }
    };
}

pub(super) use record;

record! {
    /// A live story, and how much of its wording it shares with something.
    Similar {
        /// The story's id.
        story: u64,
        /// The cosine of their main words, from 0 to 1.
        similarity: f32,
    }
}

impl From<tracker::SimilarStory> for Similar {
    fn from(found: tracker::SimilarStory) -> Self {
        Self { story: found.story.get(), similarity: found.similarity }
    }
}

record! {
    /// What a live story has gained. Copies count for nothing, and neither does a merge.
    Gain {
        /// The story's id.
        story: u64,
        /// How many of its reports are new.
        new_reports: usize,
        /// How many publishers have reported it for the first time.
        new_sources: usize,
        /// How many publishers have reported it in all.
        independent_sources: usize,
    }
}

impl From<tracker::Gain> for Gain {
    fn from(gain: tracker::Gain) -> Self {
        let tracker::Gain { story, new_reports, new_sources, independent_sources, .. } = gain;
        Self { story: story.get(), new_reports, new_sources, independent_sources }
    }
}

record! {
    /// A story, and how well something fits it.
    Match {
        /// The story's id.
        story: u64,
        /// How well it fits.
        score: f32,
        /// The score above which an article would join.
        threshold: f32,
    }
}

impl From<tracker::StoryMatch> for Match {
    fn from(found: tracker::StoryMatch) -> Self {
        Self { story: found.story.get(), score: found.score, threshold: found.threshold }
    }
}

record! {
    /// Why an article is in its story.
    Explanation {
        /// The id of the story that it is in.
        story: u64,
        /// The id of the article that it is a copy of, which then is the reason.
        copy_of: Option<String>,
        /// Whether an editor put it there.
        by_editor: bool,
        /// Its score when it joined, or `None` if no score decided its place.
        score: Option<f32>,
        /// The score that it had to exceed.
        threshold: f32,
        /// The best story that it did not join.
        runner_up: Option<Match>,
        /// The words that it shares with the story, each with its weight, heaviest first.
        shared_terms: Vec<(String, f32)>,
        /// Each feature's name, its value, and what it adds to the log-odds, the largest first.
        features: Vec<(String, f32, f32)>,
    }
}

impl From<tracker::StoryExplanation> for Explanation {
    fn from(why: tracker::StoryExplanation) -> Self {
        Self {
            story: why.story.get(),
            copy_of: why.copy_of,
            by_editor: why.by_editor,
            score: why.score,
            threshold: why.threshold,
            runner_up: why.runner_up.map(Match::from),
            shared_terms: why.shared_terms.into_iter().map(|it| (it.word, it.weight)).collect(),
            features: why
                .features
                .into_iter()
                .map(|it| (it.feature, it.value, it.amount))
                .collect(),
        }
    }
}

record! {
    /// Stories on one subject.
    Topic {
        /// A phrase from the stories' titles.
        label: String,
        /// The stories' ids, best fitting first.
        stories: Vec<u64>,
    }
}

impl From<tracker::Topic> for Topic {
    fn from(topic: tracker::Topic) -> Self {
        Self { label: topic.label, stories: topic.stories.iter().map(|id| id.get()).collect() }
    }
}

record! {
    /// Search results that belong together, and a name for them.
    Label {
        /// A phrase from the results.
        label: String,
        /// What labels are ranked by.
        score: f32,
        /// The results' positions in the input, best first.
        results: Vec<usize>,
        /// The parts of a large group, best first.
        children: Vec<Label>,
    }
}

impl From<&LabelCluster> for Label {
    fn from(cluster: &LabelCluster) -> Self {
        Self {
            label: cluster.label.clone(),
            score: cluster.score,
            results: cluster.results().collect(),
            children: cluster.children.iter().map(Self::from).collect(),
        }
    }
}

record! {
    /// The answer of `calibrate`.
    Calibration {
        /// The best granularity for the sample.
        granularity: f32,
        /// The B-cubed F1 on the sample with it.
        f1: f64,
        /// The same with the default granularity.
        default_f1: f64,
    }
}

impl From<tracker::Calibration> for Calibration {
    fn from(found: tracker::Calibration) -> Self {
        Self { granularity: found.granularity, f1: found.f1, default_f1: found.default_f1 }
    }
}
