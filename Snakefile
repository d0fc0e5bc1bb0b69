# shiftlab: `snakemake --cores 4` writes results/report.pdf. The settings are in config.yaml.
#
# Each job's folder in work/ is named by a digest of its settings, inputs and code, so a file that
# exists there is current. The rules use four helpers, which docs/architecture.md explains:
#
#   stored(rule, output)   the path of another rule's output, with the digest filled in
#   job(module, ...)       the command that runs workflow/jobs/MODULE with these settings
#   unless_current(pdf)    an input that is new whenever results/ lacks the current document
#   publish(pdf)           the command that copies a document's files to results/

from workflow.run import Run

this_run = Run(workflow, config, rules)
settings = this_run.settings
stored, job = this_run.naming.stored, this_run.naming.job
unless_current, publish = this_run.results.unless_current, this_run.results.publish


rule lab:
    """The lab report, which answers exercises 7.1 to 7.5: results/report.pdf"""
    input:
        this_run.results.of_target("lab"),


rule studies:
    """Eight studies beyond the exercises: results/studies.pdf, or results/studies/NAME.pdf for one"""
    input:
        this_run.results.of_target("studies"),


rule projects:
    """A report for each tlearn project in config.yaml: results/projects/NAME/report.pdf"""
    input:
        this_run.results.of_target("projects"),


rule classroom:
    """A handout and a key for each student on the roster: results/classroom/"""
    input:
        this_run.results.of_target("classroom"),


include: "workflow/rules/lab.smk"
include: "workflow/rules/classroom.smk"
include: "workflow/rules/studies.smk"
include: "workflow/rules/projects.smk"
include: "workflow/rules/result_files.smk"
