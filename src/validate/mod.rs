mod runs;

use std::path::PathBuf;

use anyhow::{Result, bail};
use pexgen_codegen::Severity;
use pexgen_codegen::internal::{DocumentFindings, Purpose, Schemas};

use crate::definitions::Definitions;
use crate::document::Document;
use crate::findings::{self, Report};
use crate::{Outcome, output};

/// Check a run's trace against its .pex, or XML documents against XSDs
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Runs or, with a schema, documents (- is standard input); with none, only the schemas are checked
    #[arg(value_name = "RUN.pex|DOC", required_unless_present = "schemas")]
    documents: Vec<PathBuf>,

    /// An XSD, builtin:profile or builtin:opreport; several make one schema
    #[arg(long = "schema", value_name = "XSD")]
    schemas: Vec<PathBuf>,

    /// Load the local files that a document's xsi:schemaLocation names for other namespaces
    #[arg(long)]
    follow_hints: bool,

    #[command(flatten)]
    report: Report,

    #[command(flatten)]
    definitions: Definitions,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let settings = self.definitions.settings()?;
        if self.schemas.is_empty() && !self.follow_hints {
            return runs::validate(&self.documents, &settings, &self.report);
        }
        let mut schemas = Schemas::new(&settings, &self.schemas)?;
        let jobs = self.choose(&mut schemas)?;
        let inputs: Vec<_> = schemas.files().chain(&self.documents).cloned().collect();

        let judged = self
            .report
            .judge(Purpose::Check)?
            .judge_all(schemas.findings());
        let (errors, remarks): (Vec<_>, Vec<_>) =
            (judged.into_iter()).partition(|finding| finding.severity() == Severity::Error);
        findings::remark(&remarks);
        if !errors.is_empty() {
            self.report.write(&inputs, &errors)?;
            bail!("the schema is not valid");
        }

        let tally = self.report.stream(&inputs, |sink| {
            for (document, schema) in &jobs {
                let Some(schema) = schemas.get(*schema) else {
                    bail!("the schema is not valid");
                };
                let copy = if self.report.quotes_lines() {
                    document.open_copy()
                } else {
                    None
                };
                for finding in
                    DocumentFindings::new(schema, document.name(), document.open()?, copy)
                {
                    sink.add(&finding?)?;
                }
            }
            Ok(())
        })?;
        tally.summarize(if jobs.is_empty() {
            self.schemas.len()
        } else {
            jobs.len()
        });
        Ok(tally.outcome())
    }

    /// Each document with the number of its schema. Whatever is missing shows before any result.
    fn choose(&self, schemas: &mut Schemas<'_>) -> Result<Vec<(Document, usize)>> {
        if self.documents.is_empty() {
            schemas.given();
        }
        let job = |path| {
            let mut document = Document::new(path)?;
            if !self.follow_hints {
                return Ok((document, schemas.given()));
            }
            document.make_rereadable()?;
            let schema = schemas.hinted(document.name(), document.open()?, output::remark)?;
            Ok((document, schema))
        };
        self.documents
            .iter()
            .map(PathBuf::as_path)
            .map(job)
            .collect()
    }
}
