const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|pyx?|go|java|rs|kts?|scala|groovy|clj[cs]?|cs|fs|vb|rb|php|swift|mm?|cc?|cpp|cxx|h|hpp|dart|exs?|erl|hs|ml|lua|p[lm]|r|jl|zig|nim|cr|elm|coffee|sol|cob|cbl|f90|pas|sh|bats)$/i;

/** It is written in a programming language, whether or not the harness can parse that. */
export const isSourceFile = (file: string): boolean => SOURCE.test(file);
