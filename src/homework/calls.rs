//! Trying one call of a student's function against what the solution does.

use super::agreement::agree;
use super::criterion::{Call, Effect};
use super::printout::{Compare, Printout, first_difference};
use super::sandbox::Sandbox;
use super::verdict::Tried;
use crate::interpreter::Data;
use crate::limits::assignment::ANSWER_BYTES;
use crate::outcome::{Aspect, Attainment, Error, Got, Trial};
use crate::text::shortened;
use crate::work::Meter;

fn written(value: &Data) -> String {
    shortened(value, ANSWER_BYTES)
}

impl Effect {
    fn text_of(&self, aspect: Aspect) -> String {
        match aspect {
            Aspect::Value => written(&self.gives),
            Aspect::Output => self.prints.clone(),
            Aspect::Argument(at) => self.leaves.get(at).map(written).unwrap_or_default(),
        }
    }
}

impl Call {
    /// What tells most about it: its result, or else what it prints or changes.
    pub fn aspect(&self) -> Aspect {
        let Effect { gives, prints, leaves } = &self.effect;
        let mut arguments = self.arguments.iter().zip(leaves);
        match arguments.position(|((_, before), after)| before != after) {
            _ if *gives != Data::None => Aspect::Value,
            _ if !prints.trim().is_empty() => Aspect::Output,
            changed => changed.map_or(Aspect::Value, Aspect::Argument),
        }
    }

    pub fn untried(&self) -> Tried {
        let (asked, aspect) = (self.text.clone(), self.aspect());
        let expected = self.effect.text_of(aspect);
        let trial =
            Trial { asked, aspect, expected, attainment: Attainment::Unmet, ..Trial::default() };
        Tried::new(trial, self.is_hidden)
    }

    pub fn attempt(&self, sandbox: Sandbox<'_>, compare: Compare, meter: &Meter) -> Tried {
        let (effect, failure) = sandbox.effect_of(&self.arguments, meter);
        let Trial { asked, aspect, expected, .. } = self.untried().trial;
        let printed = effect.prints.clone();
        if let Some(failure) = failure {
            let got = Got::Error(Box::new(Error::new(failure.place, failure.error)));
            let attainment = Attainment::Unmet;
            let trial =
                Trial { asked, aspect, expected, got, attainment, printed, difference: None };
            return Tried::new(trial, self.is_hidden);
        }
        let misprint =
            Printout::of(&self.effect.prints).difference(&Printout::of(&printed), compare);
        let mut arguments = self.effect.leaves.iter().zip(&effect.leaves);
        let wrong = match arguments.position(|(expected, got)| !agree(expected, got)) {
            _ if self.effect.gives != Data::None => {
                Some(Aspect::Value).filter(|_| !agree(&self.effect.gives, &effect.gives))
            }
            _ if misprint.is_some() => Some(Aspect::Output),
            Some(at) => Some(Aspect::Argument(at)),
            None => Some(Aspect::Value).filter(|_| effect.gives != Data::None),
        };
        let aspect = wrong.unwrap_or(aspect);
        let (expected, got) = (self.effect.text_of(aspect), effect.text_of(aspect));
        let difference = match wrong {
            Some(Aspect::Output) => misprint,
            _ => wrong.and_then(|_| first_difference(&expected, &got)),
        };
        let (got, attainment) = (Got::Value(got), Attainment::of(wrong.is_none()));
        Tried::new(
            Trial { asked, aspect, expected, got, attainment, printed, difference },
            self.is_hidden,
        )
    }
}
