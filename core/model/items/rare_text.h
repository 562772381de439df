#pragma once

#include <memory>
#include <string>

namespace leto {

/// A text that is nearly always empty, and then takes only a pointer's room. It is for members of items and entries,
/// of which there can be millions.
class RareText {
public:
    RareText() = default;
    RareText(std::string text) : m_text(text.empty() ? nullptr : std::make_unique<const std::string>(std::move(text)))
    {
    }
    RareText(const char *text) : RareText(std::string(text)) {}
    RareText(const RareText &other)
        : m_text(other.m_text ? std::make_unique<const std::string>(*other.m_text) : nullptr)
    {
    }
    RareText(RareText &&) noexcept = default;
    RareText &operator=(const RareText &other) { return *this = RareText(other); }
    RareText &operator=(RareText &&) noexcept = default;
    ~RareText() = default;

    const std::string &str() const
    {
        static const std::string none;
        return m_text ? *m_text : none;
    }
    operator const std::string &() const { return str(); }
    operator std::string_view() const { return m_text ? *m_text : std::string_view(""); }

    bool empty() const { return !m_text; }
    void clear() { m_text.reset(); }
    friend bool operator==(const RareText &a, const RareText &b) { return a.str() == b.str(); }

private:
    std::unique_ptr<const std::string> m_text;
};

} // namespace leto
