//! The order of the turns that wait: the courses take turns, and in each the oldest goes first.

use std::collections::{BTreeMap, HashMap, VecDeque};

use crate::domain::Time;

/// Whose turn it is, and since when they have waited.
#[derive(Debug, Clone)]
pub(crate) struct TurnOwner {
    pub student: String,
    /// Sessions with none share a course.
    pub course: Option<String>,
    /// When the message was stored. One that is sent again keeps its place by that.
    pub since: Time,
}

/// Within a course: how many other turns its student had under way, its age, and its arrival.
type Rank = (usize, Time, u64);

pub(super) struct FairQueue<T> {
    /// The courses that have a turn waiting, the next to be served first.
    rota: VecDeque<Option<String>>,
    waiting: HashMap<Option<String>, BTreeMap<Rank, T>>,
    arrivals: u64,
}

impl<T> Default for FairQueue<T> {
    fn default() -> Self {
        Self { rota: VecDeque::new(), waiting: HashMap::new(), arrivals: 0 }
    }
}

impl<T> FairQueue<T> {
    pub(super) fn is_empty(&self) -> bool {
        self.rota.is_empty()
    }

    /// A student's second turn at once goes behind everybody's first.
    pub(super) fn push(&mut self, owner: &TurnOwner, others_of_theirs: usize, turn: T) {
        self.arrivals += 1;
        let line = self.waiting.entry(owner.course.clone()).or_insert_with(|| {
            self.rota.push_back(owner.course.clone());
            BTreeMap::new()
        });
        line.insert((others_of_theirs, owner.since, self.arrivals), turn);
    }

    pub(super) fn pop(&mut self) -> Option<T> {
        let course = self.rota.pop_front()?;
        let line = self.waiting.get_mut(&course)?;
        let (_, turn) = line.pop_first()?;
        match line.is_empty() {
            true => drop(self.waiting.remove(&course)),
            false => self.rota.push_back(course),
        }
        Some(turn)
    }

    /// Takes out, in the order of the queue, each turn that `stays` refuses. That is told how many
    /// of those that stay are ahead of the turn.
    pub(super) fn sift(&mut self, mut stays: impl FnMut(&T, usize) -> bool) -> Vec<T> {
        let lines =
            self.rota.iter().filter_map(|course| Some((course, self.waiting.get(course)?.iter())));
        let (mut lines, mut ahead, mut leaving) = (lines.collect::<VecDeque<_>>(), 0, Vec::new());
        while let Some((course, mut line)) = lines.pop_front() {
            let Some((rank, turn)) = line.next() else { continue };
            match stays(turn, ahead) {
                true => ahead += 1,
                false => leaving.push((course.clone(), *rank)),
            }
            lines.push_back((course, line));
        }
        let take = |(course, rank)| self.waiting.get_mut(&course)?.remove(&rank);
        let left = leaving.into_iter().filter_map(take).collect();
        self.waiting.retain(|_, line| !line.is_empty());
        self.rota.retain(|course| self.waiting.contains_key(course));
        left
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each is a course, how many other turns its student has, and the second of its message.
    fn queue(turns: &[(&'static str, usize, i64)]) -> FairQueue<String> {
        let mut queue = FairQueue::default();
        for &(course, others, second) in turns {
            let since = Time::from_timestamp(second, 0).unwrap();
            let owner = TurnOwner { student: String::new(), course: Some(course.into()), since };
            queue.push(&owner, others, format!("{course}{second}"));
        }
        queue
    }

    const TURNS: [(&str, usize, i64); 6] =
        [("a", 0, 2), ("a", 1, 3), ("a", 0, 4), ("a", 0, 1), ("b", 0, 9), ("b", 0, 8)];

    #[test]
    fn courses_alternate_and_in_each_the_oldest_first_turn_goes_first() {
        let mut queue = queue(&TURNS);
        let order: Vec<_> = std::iter::from_fn(|| queue.pop()).collect();
        assert_eq!(order, ["a1", "b8", "a2", "b9", "a4", "a3"]);
    }

    #[test]
    fn those_who_have_to_leave_are_from_the_end_of_the_longest_line() {
        let mut queue = queue(&TURNS);
        assert_eq!(queue.sift(|_, ahead| ahead < 4), ["a4", "a3"]);
        assert_eq!(queue.sift(|_, _| false).len(), 4);
        assert!(queue.is_empty());
    }
}
