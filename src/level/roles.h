// What the name of a node or object says that its mesh is.
#pragma once

#include <troupe/core/geometry.h>
#include <troupe/core/result.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::level {

enum class Role : std::uint8_t { solid, volume, seed, ignored };

Role role_of(std::string_view name);
/// Warns of a name that nearly has a role.
void check_spelling(std::string_view name, std::string_view path, int line, Report& report);

/// Turns meshes that are not solid into markers.
class Shapes {
public:
    /// A volume gives a marker at each vertex, under a name that no other volume has. A seed gives one at its middle.
    void add(std::string name, std::vector<Vec3> vertices, std::vector<Marker>& markers);

private:
    std::map<std::string, int> uses_;
};

} // namespace troupe::level
