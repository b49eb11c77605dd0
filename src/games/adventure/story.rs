//! Reading a story, and the built-in one.

use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use super::check::check;
use super::format::Content;
use crate::text::Source;
use crate::text::data::{DataError, DataFile, Flaw};

const BUILT_IN_NAME: &str = "built-in story";
const BUILT_IN: &str = include_str!("the-mages-errand.toml");

/// A checked story, with the file that it was read from.
#[derive(Debug)]
pub struct Story {
    content: Content,
    pub file: DataFile,
}

impl Story {
    pub fn built_in() -> Arc<Self> {
        static STORY: LazyLock<Arc<Story>> = LazyLock::new(|| {
            let story = Story::read(Source::new(BUILT_IN_NAME, BUILT_IN));
            Arc::new(story.expect("the built-in story is tested"))
        });
        Arc::clone(&STORY)
    }

    /// Reads a story that is to be played.
    pub fn read(source: Source) -> Result<Self, DataError> {
        let story = Self::read_draft(source)?;
        match story.links().into_iter().find(|(_, _, link)| link.target.is_none()) {
            Some((_, path, link)) => {
                Err(story.file.error((path, Flaw::unknown("scene", &link.id.0, story.scene_ids()))))
            }
            None => Ok(story),
        }
    }

    /// Reads a story to lint or draw, which may still have links to nowhere.
    pub fn read_draft(source: Source) -> Result<Self, DataError> {
        let (mut content, file): (Content, DataFile) = DataFile::read(source)?;
        check(&mut content).map_err(|flaw| file.error(flaw))?;
        Ok(Self { content, file })
    }

    pub fn is_built_in(&self) -> bool {
        self.file.source.name == BUILT_IN_NAME
    }

    pub fn endings(&self) -> usize {
        self.scenes.iter().filter(|scene| scene.ending).count()
    }

    pub fn text(&self) -> &str {
        &self.file.source.text
    }
}

impl Deref for Story {
    type Target = Content;

    fn deref(&self) -> &Content {
        &self.content
    }
}

/// Comments and layout do not make a story another one.
impl PartialEq for Story {
    fn eq(&self, other: &Self) -> bool {
        self.content == other.content
    }
}
