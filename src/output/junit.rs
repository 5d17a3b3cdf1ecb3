//! What `check` found, as JUnit XML: a suite for each file, and a test for each claim. It holds no clock time.

use std::collections::HashSet;
use std::path::Path;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::checks::{self, Reproduce};
use super::store::{SingleFile, StoreError};
use super::text;
use crate::study::gate::{Checked, Demand, Verdict, Verdicts};

const NAME: &str = "pointlab check";

pub struct Junit(SingleFile);

impl Junit {
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        SingleFile::open(path, &format!("<testsuites name=\"{NAME}\"")).map(Self)
    }

    /// What is too close to call counts as skipped, or with `strict` as failed.
    pub fn write(self, verdicts: &Verdicts, reproduce: Reproduce, strict: bool) -> Result<(), StoreError> {
        let mut report = Report::new(NAME);
        report.add_test_suites(verdicts.files.iter().map(|file| suite(file, reproduce, strict)));
        let xml =
            report.to_string().map_err(|error| StoreError::new(Path::new("the JUnit report"), error, "run again"))?;
        self.0.write(xml.as_bytes())
    }
}

fn suite(file: &Checked, reproduce: Reproduce, strict: bool) -> TestSuite {
    let path = text::terminal(&file.path.to_string_lossy()).into_owned();
    let (mut suite, mut names) = (TestSuite::new(&path), HashSet::new());
    let mut add = |name: &str, mut status: TestCaseStatus, message: &str, details: &str| {
        status.set_message(&*text::terminal(message)).set_description(&*text::markup(details));
        // Viewers tell tests apart by name alone.
        let copies = (1..).map(|copy| if copy == 1 { name.to_owned() } else { format!("{name} ({copy})") });
        let name = copies.into_iter().find(|name| names.insert(name.clone())).unwrap_or_default();
        let mut test = TestCase::new(&*text::terminal(&name), status);
        test.set_classname(&path);
        suite.add_test_case(test);
    };
    for finding in &file.findings {
        let status = match finding.verdict {
            Verdict::Pass => TestCaseStatus::success(),
            Verdict::TooClose if !strict => TestCaseStatus::skipped(),
            Verdict::Fail | Verdict::TooClose => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        let demand = match finding.claim.demand {
            Demand::Within { .. } => checks::expected(finding),
            Demand::Unmoved { .. } => "as before".to_owned(),
        };
        let (account, commands) = (checks::account(finding), reproduce(file, finding).join("\n"));
        let details = format!("{}: {account}\nTo reproduce it:\n{commands}", finding.claim.place);
        add(&format!("{} is {demand}", checks::subject(finding)), status, &account, &details);
    }
    for error in file.errors.iter().map(ToString::to_string) {
        let status = TestCaseStatus::non_success(NonSuccessKind::Error);
        add("the file can be checked", status, &checks::headline(&error), &error);
    }
    suite
}
