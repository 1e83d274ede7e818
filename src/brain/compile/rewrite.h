// Spells out the short and the old forms in a tree's elements, so that the compiler knows one form of each thing.
#pragma once

#include <troupe/brain/detail/xml.h>

#include <array>

namespace troupe::brain::detail {

/// What BTCPP_format says. Files of version 3 seldom state it.
enum class Format : std::uint8_t { unstated, three, four };

/// Those that any node can have, and that become nodes around it.
inline constexpr std::array<std::string_view, 10> node_attributes{"_failureIf", "_successIf",   "_skipIf", "_while",
                                                                  "_onSuccess", "_onFailure",   "_post",   "_onHalted",
                                                                  "_cleanup",   "_exit_timeout"};

/// Such as the `Action` of `<Action ID="Wait"/>`.
bool is_generic_tag(std::string_view tag);

void rewrite(Element& root, Format format);

} // namespace troupe::brain::detail
