#include "completion.h"

#include <fmt/format.h>

#include <algorithm>

namespace troupe::cli {
namespace {

bool takes_path(const OptionOutline& option) { return option.kind == "FILE" || option.kind == "DIR"; }

/// Apart by spaces; empty unless the value is one of a few words.
std::string choices_of(const OptionOutline& option) {
    if (option.kind.find_first_not_of("abcdefghijklmnopqrstuvwxyz_|") != std::string::npos) return {};
    std::string choices = option.kind;
    std::ranges::replace(choices, '|', ' ');
    return choices;
}

/// With a backslash before each of some letters, and with no quote that could end the text.
std::string escaped(std::string_view text, std::string_view special) {
    std::string result;
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos) result += '\\';
        result += letter == '\'' ? std::string_view{"’"} : std::string_view{&letter, 1};
    }
    return result;
}

std::string bash_script(std::span<const CommandOutline> commands) {
    std::string names;
    std::string values;
    std::string arguments;
    for (const CommandOutline& command : commands) {
        names += command.name + ' ';
        std::string options;
        for (const OptionOutline& option : command.options) {
            options += option.name + ' ';
            if (option.kind.empty()) continue;
            values += fmt::format("    '{} {}') {} ;;\n", command.name, option.name,
                                  takes_path(option) ? "" : fmt::format("words='{}' files=", choices_of(option)));
        }
        arguments += fmt::format("    {}\\ *) options='{}' words='{}' ;;\n", command.name, options,
                                 fmt::join(command.words, " "));
    }
    return fmt::format(R"(_troupe() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} options= words= files=-f
    ((COMP_CWORD > 1)) || options='--help --version' words='{}' files=
    ((COMP_CWORD == 1)) || case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}{}    esac
    [[ $word != -* ]] || words=$options files=
    mapfile -t COMPREPLY < <(compgen $files -W "$words" -- "$word")
}}
complete -o filenames -F _troupe troupe
)",
                       names, values, arguments);
}

std::string zsh_script(std::span<const CommandOutline> commands) {
    std::string names;
    std::string cases;
    for (const CommandOutline& command : commands) {
        names += fmt::format("        '{}:{}'\n", command.name, escaped(command.summary, ""));
        cases += fmt::format("{})\n    _arguments \\\n", command.name);
        for (const OptionOutline& option : command.options) {
            const std::string choices = choices_of(option);
            const std::string action = takes_path(option) ? "_files" : choices.empty() ? " " : '(' + choices + ')';
            cases += fmt::format("        '*{}[{}]{}' \\\n", option.name, escaped(option.help, "[]:\\"),
                                 option.kind.empty() ? "" : fmt::format(":{}:{}", escaped(option.kind, ":"), action));
        }
        cases += fmt::format("        '*:argument:{{compadd {}; _files}}' ;;\n", fmt::join(command.words, " "));
    }
    return fmt::format(R"(#compdef troupe
if ((CURRENT == 2)); then
    local -a names=(
{}    )
    _describe command names
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       names, cases);
}

std::string fish_script(std::span<const CommandOutline> commands) {
    std::string script;
    for (const CommandOutline& command : commands) {
        script += fmt::format("complete -c troupe -f -n __fish_use_subcommand -a {} -d '{}'\n", command.name,
                              escaped(command.summary, "\\"));
        const std::string within = fmt::format("complete -c troupe -n '__fish_seen_subcommand_from {}'", command.name);
        if (!command.words.empty()) script += fmt::format("{} -a '{}'\n", within, fmt::join(command.words, " "));
        for (const OptionOutline& option : command.options) {
            const std::string value = takes_path(option) ? " -r" : fmt::format(" -x -a '{}'", choices_of(option));
            const bool is_long = option.name.starts_with("--");
            script +=
                fmt::format("{} {} {}{} -d '{}'\n", within, is_long ? "-l" : "-s", option.name.substr(is_long ? 2 : 1),
                            option.kind.empty() ? "" : value, escaped(option.help, "\\"));
        }
    }
    return script;
}

} // namespace

std::string completion_script(Shell shell, std::span<const CommandOutline> commands) {
    if (shell == Shell::bash) return bash_script(commands);
    return shell == Shell::zsh ? zsh_script(commands) : fish_script(commands);
}

} // namespace troupe::cli
