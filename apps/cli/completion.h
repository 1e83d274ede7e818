// Scripts that teach a shell the commands and their options.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::cli {

enum class Shell : std::uint8_t { bash, zsh, fish };

constexpr auto enum_names(Shell /*shell*/) { return std::array<std::string_view, 3>{"bash", "zsh", "fish"}; }

struct OptionOutline {
    std::string name{}; ///< With its dashes.
    std::string help{};
    std::string kind{}; ///< As the help shows its value, such as `FILE` or `y|z`; empty for a flag.
};

struct CommandOutline {
    std::string name{};
    std::string summary{};
    std::vector<OptionOutline> options{};
    std::vector<std::string> words{}; ///< What its arguments can be beside files.
};

std::string completion_script(Shell shell, std::span<const CommandOutline> commands);

} // namespace troupe::cli
