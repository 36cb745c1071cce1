# Build with `make site` or `kdeteach build OUT`, which add the Binder links and Python for the browser.
title: Six dots to Seaborn
author: the kdeteach authors
only_build_toc_files: true

execute:
  execute_notebooks: force
  timeout: 300
  stderr_output: warn

parse:
  myst_enable_extensions: [dollarmath]

sphinx:
  config:
    extensions: [myst_nb, jupyter_book, sphinx_comments, sphinx_external_toc, sphinx.ext.autodoc, kdeteach.site.extension]
    html_theme: kdeteach
    html_theme_options: {}
    html_math_renderer: mathml
    html_permalinks_icon: "#"
    html_use_index: false
    html_domain_indices: false
    html_context: {}
    default_role: code
    autodoc_typehints: none
    autodoc_preserve_defaults: true
    add_module_names: false
    nb_execution_raise_on_error: true
    nb_merge_streams: true
    nb_ipywidgets_js: {}
    nb_mime_priority_overrides: [[html, text/html, 1]]
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
