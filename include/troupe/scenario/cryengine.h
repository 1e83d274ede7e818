// CryEngine's Factions.xml and Navigation.xml. docs/cryengine.md says what is taken from them.
#pragma once

#include <troupe/core/result.h>
#include <troupe/nav/navmesh_def.h>
#include <troupe/sense/factions.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::scenario {

inline constexpr std::size_t max_cry_factions = 256;

struct CryFaction {
    std::string name{};
    sense::Attitude usual = sense::Attitude::hostile; ///< Towards any other that it does not list.
    std::map<std::string, sense::Attitude> reactions{};
};

/// Names that differ only in case are one faction, spelt as it was declared.
Result<std::vector<CryFaction>> read_cry_factions(std::string_view path, Report* warnings = nullptr);

/// In metres and degrees; the file counts voxels.
struct CryAgentType {
    std::string name{};
    AgentSize size{};
    float cell = 0;
    std::optional<float> wade{};
};

/// At least one.
Result<std::vector<CryAgentType>> read_cry_navigation(std::string_view path, Report* warnings = nullptr);

/// The tag that an XML file begins with, such as "Factions"; empty if it cannot be read.
std::string xml_root_tag(std::string_view path);

} // namespace troupe::scenario
