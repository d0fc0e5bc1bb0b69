# The publish rules name each document's PDF and summary. Which tables, figures and tlearn files
# go with them depends on the results, so one rule stands for all of those.


rule result_file:
    """A table, figure or tlearn file, which is current when the PDF that it came with is."""
    input:
        pdf=this_run.results.pdf_of_file,
    output:
        file=update("results/{result_file}"),
    log:
        "work/publish/files/{result_file}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    shell:
        "test -e {output.file:q} || ! echo {input.pdf:q} comes with no file {output.file:q} "
        "| tee {log:q} >&2"
