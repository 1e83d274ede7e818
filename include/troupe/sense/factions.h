// Who is whose friend or enemy.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {
class Reader;
class Writer;
} // namespace troupe

namespace troupe::sense {

enum class Attitude : std::uint8_t { friendly, neutral, hostile };

constexpr auto enum_names(Attitude /*tag*/) {
    return std::array<std::string_view, 3>{"friendly", "neutral", "hostile"};
}

/// A small number that stands for a faction's name.
enum class FactionId : std::uint32_t { none = 0 }; // NOLINT(performance-enum-size): `none` is not the only value.

/// The factions of a world, and how each regards each other. Unless set, a faction is friendly to itself and hostile
/// to the rest. Those with no faction are always neutral, both ways. Any number of threads may read at once.
class Factions {
public:
    explicit Factions(std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// The faction of that name, which is created if it is new. The empty name is FactionId::none.
    FactionId add(std::string_view name);
    std::optional<FactionId> find(std::string_view name) const;
    bool contains(FactionId faction) const { return static_cast<std::size_t>(faction) < names_.size(); }
    /// Empty for none and for an unknown id. Valid until the next add() or load().
    std::string_view name(FactionId faction) const;

    /// How members of `faction` regard members of `towards`.
    Attitude attitude(FactionId faction, FactionId towards) const {
        const auto row = static_cast<std::size_t>(faction);
        const auto column = static_cast<std::size_t>(towards);
        return row < rows_.size() && column < rows_[row].size() ? rows_[row][column] : usual(faction, towards);
    }
    /// Sets one direction only. False, and nothing changes, if either faction is none or unknown.
    bool set_attitude(FactionId faction, FactionId towards, Attitude attitude);

    void save(Writer& writer) const;
    /// Replaces everything. Inconsistent data fails the reader.
    void load(Reader& reader);

private:
    static Attitude usual(FactionId faction, FactionId towards) {
        if (faction == FactionId::none || towards == FactionId::none) return Attitude::neutral;
        return faction == towards ? Attitude::friendly : Attitude::hostile;
    }

    std::pmr::vector<std::pmr::string> names_;
    // A row ends at its last attitude that was set, so thousands of factions cost no square table.
    std::pmr::vector<std::pmr::vector<Attitude>> rows_;
};

} // namespace troupe::sense
