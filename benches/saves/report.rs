//! Medians, their spread, and ratios between them, as Markdown.

#[derive(Default)]
pub(crate) struct Report {
    series: Vec<(String, Vec<f64>)>,
    ratios: Vec<(String, String, f64)>,
}

impl Report {
    pub(crate) fn add(&mut self, name: &str, value: f64) {
        eprintln!("  {name}: {}", rounded(value));
        match self.series.iter_mut().find(|(known, _)| known == name) {
            Some((_, values)) => values.push(value),
            None => self.series.push((name.to_owned(), vec![value])),
        }
        self.series.iter_mut().for_each(|(_, values)| values.sort_by(f64::total_cmp));
    }

    /// Asks for the ratio of one median to `share` of another, if both get measured.
    pub(crate) fn compare(&mut self, name: &str, other: &str, share: f64) {
        let ratio = (name.to_owned(), other.to_owned(), share);
        if !self.ratios.contains(&ratio) {
            self.ratios.push(ratio);
        }
    }

    pub(crate) fn print(&self) {
        println!("\n| Measure | Median | Lowest | Highest |\n| --- | ---: | ---: | ---: |");
        for (name, values) in &self.series {
            let [median, lowest, highest] =
                [values.len() / 2, 0, values.len() - 1].map(|at| rounded(values[at]));
            println!("| {name} | {median} | {lowest} | {highest} |");
        }
        println!("\n| Measure | Against | Ratio |\n| --- | --- | ---: |");
        for (name, other, share) in &self.ratios {
            if let (Some(value), Some(base)) = (self.median(name), self.median(other)) {
                let scale = if *share == 1.0 { String::new() } else { format!("{share:.3} × ") };
                println!("| {name} | {scale}{other} | {:.2} |", value / (base * share));
            }
        }
    }

    fn median(&self, name: &str) -> Option<f64> {
        let (_, values) = self.series.iter().find(|(known, _)| known == name)?;
        Some(values[values.len() / 2])
    }
}

fn rounded(value: f64) -> String {
    format!("{value:.*}", if value < 10.0 { 2 } else { usize::from(value < 100.0) })
}
