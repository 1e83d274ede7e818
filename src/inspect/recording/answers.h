// The collision's answers, which are inputs of a tick.
#pragma once

#include <troupe/world/probe.h>

#include <mutex>
#include <vector>

namespace troupe::inspect {

/// By a hash of each ray or sweep, in ascending order, so that it does not matter which thread asked first.
struct Answers {
    std::vector<std::uint64_t> questions{};
    std::vector<float> fractions{};

    void fields(auto& f) {
        f("questions", questions);
        f("fractions", fractions);
    }
};

/// Passes every question on, and notes the answer.
class AnswerLog final : public CollisionTap {
public:
    void cast(const Collision& collision, std::span<const Ray> rays, std::span<RayHit> hits) override;
    RayHit sweep(const Collision& collision, const Sweep& sweep) override;
    /// Between steps. It starts anew.
    Answers take();

private:
    std::mutex mutex_;
    std::vector<std::pair<std::uint64_t, float>> noted_;
};

/// Gives recorded answers, and passes on only the questions that are new.
class AnswerKey final : public CollisionTap {
public:
    explicit AnswerKey(Answers answers) : answers_(std::move(answers)) {}

    void cast(const Collision& collision, std::span<const Ray> rays, std::span<RayHit> hits) override;
    RayHit sweep(const Collision& collision, const Sweep& sweep) override;

private:
    std::optional<RayHit> find(const Sweep& sweep) const;

    Answers answers_;
};

} // namespace troupe::inspect
