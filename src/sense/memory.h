// One agent's memory, and the rules by which it changes.
#pragma once

#include <troupe/core/inline_vector.h>
#include <troupe/sense/contact.h>
#include <troupe/sense/events.h>
#include <troupe/sense/perception.h>

#include <algorithm>
#include <memory_resource>
#include <optional>
#include <vector>

namespace troupe::sense {

/// Noises of one source that lie at most this many seconds apart are one continuing noise.
inline constexpr float noise_gap = 2;
/// Among equals, a newcomer wins a place in the memory, or the attention, only at this share of the other's distance.
inline constexpr float clearly_nearer = 0.7f;

struct Grudge {
    AgentId against{};
    Tick until = 0;

    void fields(auto& f) {
        f("against", against);
        f("until", until);
    }
};

/// A noise that has reached an agent, and that it has yet to notice.
struct Dawning {
    Noise noise{};
    Attitude attitude = Attitude::hostile;
    Tick due = 0;

    void fields(auto& f) {
        f("noise", noise);
        f("attitude", attitude);
        f("due", due);
    }
};

/// What a sense other than sight and hearing has to tell.
struct Stimulus {
    AgentId observer{};
    AgentId target{};
    Sense sense = Sense::damage;
    Vec3 position{};
    Vec3 velocity{};
    std::uint32_t order = 0; ///< Only while they are sorted.

    void fields(auto& f) {
        f("observer", observer);
        f("target", target);
        f("position", position);
    }
};

struct Memory {
    InlineVector<Contact, max_contacts> contacts{};
    AgentId attended{};
    std::optional<HeardNoise> last_noise{};
    std::optional<HeardNoise> last_stray_noise{}; ///< The last that nobody made, to tell its repeats.
    InlineVector<Suspicion, 4> suspicions{};
    InlineVector<Dawning, 2> dawnings{};
    InlineVector<Grudge, 4> grudges{};
    bool is_to_be_cleared = false;

    const Contact* find(AgentId target) const {
        for (const Contact& contact : contacts) {
            if (contact.target == target) return &contact;
        }
        return nullptr;
    }
    bool blank() const {
        return contacts.empty() && !last_noise && !last_stray_noise && suspicions.empty() && dawnings.empty() &&
               grudges.empty() && !is_to_be_cleared;
    }
    void hold_grudge(const Grudge& grudge);

    void fields(auto& f) {
        f("contacts", contacts);
        f("attended", attended);
        f("last_noise", last_noise);
        f("last_stray_noise", last_stray_noise);
        f("suspicions", suspicions);
        f("dawnings", dawnings);
        f("grudges", grudges);
        f("is_to_be_cleared", is_to_be_cleared);
    }
};

struct PerceptLists {
    explicit PerceptLists(std::pmr::memory_resource* memory)
        : suspected(memory), seen(memory), heard(memory), felt(memory), lost(memory), forgot(memory) {}

    std::pmr::vector<Percept> suspected;
    std::pmr::vector<Percept> seen;
    std::pmr::vector<Percept> heard;
    std::pmr::vector<Percept> felt;
    std::pmr::vector<Percept> lost;
    std::pmr::vector<Percept> forgot;
};

template <class T, std::size_t Capacity>
void erase_if(InlineVector<T, Capacity>& list, const auto& is_gone) {
    list.resize(std::remove_if(list.begin(), list.end(), is_gone) - list.begin());
}

/// How much something matters to an observer: hostiles first, then by how surely it is there, then by distance.
struct Importance {
    enum class Presence : std::uint8_t { remembered, audible, visible };

    Importance(Attitude attitude, Presence presence, float squared_distance)
        : rank((static_cast<int>(attitude) * 3) + static_cast<int>(presence)), distance_squared(squared_distance) {}

    bool exceeds(const Importance& other) const {
        return rank != other.rank ? rank > other.rank : distance_squared < other.distance_squared;
    }
    /// By a margin, so that two who are nearly equal do not keep changing places.
    bool displaces(const Importance& other) const {
        return rank != other.rank ? rank > other.rank
                                  : distance_squared < other.distance_squared * square(clearly_nearer);
    }

    int rank;
    float distance_squared;
};

/// One step's changes to one memory. Every percept comes from here, which keeps them consistent with each other.
class MemoryUpdate {
public:
    struct Observer {
        AgentId id{};
        Vec3 position{};
        const SensesDef& def;
    };

    MemoryUpdate(Memory& memory, const Observer& observer, const Clock& clock, PerceptLists& percepts);

    /// Those who are gone must be dropped, and those out of sight lost, before the step's newcomers need their room.
    void drop(AgentId target);
    void lose(AgentId target);
    void see(AgentId target, Attitude attitude, const Pose& pose);
    /// Raises the awareness of a target in view, and returns whether that has reached 1.
    bool glimpse(AgentId target, Vec3 position, float gain);
    /// Before the glimpses of a look.
    void look_anew();
    void hear(const Noise& noise, Attitude attitude);
    void feel(const Stimulus& stimulus, Attitude attitude);
    void clear();
    /// Forgets what is too old, and turns the attention.
    void finish();

private:
    Contact* find(AgentId target);
    Contact* admit(AgentId target, const Importance& importance);
    void notice(const Noise& noise, Attitude attitude);
    void let_time_pass();
    void hear_stray(const HeardNoise& noise);
    void lose(Contact& contact);
    void forget(Contact& contact);
    void turn_attention();
    bool within(const std::optional<Tick>& moment, float seconds) const;
    Importance importance(const Contact& contact, bool visible) const;
    Importance importance(const Contact& contact) const { return importance(contact, contact.visible); }

    Memory& memory_;
    Observer observer_;
    Clock clock_;
    PerceptLists& percepts_;
    std::size_t first_forgotten_; // Where this update's part of percepts_.forgot begins.
};

} // namespace troupe::sense
