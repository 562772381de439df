#pragma once

#include "core/model/change/change.h"

namespace leto {

/// Each comment says what a finding's `keys` are, and its `names` if it has any.
enum class FindingKind {
    /// Keys that clients get now and would not: those of `source`, which a cluster's own release hides, or with no
    /// source those of a name that is made private. Names: the apps that are known to read it.
    LostKeys,
    /// Keys that come to a new namespace's clients from `source`, another app's public namespace of the same name.
    InheritedKeys,
    /// Secrets that the clients of every app could then read.
    ExposedSecrets,
    /// New keys. Names: for each, the key of the same clients that differs from it only by letter case.
    CaseTwin,
    /// A text that clients cannot parse.
    Unparsable,
    /// Released keys for which the clients of a gray change keep another value. Name: the audience.
    HiddenByGray,
    /// Keys whose gray edits no client gets any more.
    LeavesGray,
    /// Keys of the earlier gray change that go along with the new edits.
    JoinsGray,
    /// Name: the audience that the gray change had until now.
    GrayAudience,
    /// Keys that clients get from `source` from now on: the default cluster, or the public namespace.
    Fallback,
    /// Keys of a public namespace for which some apps keep their own value. Names: those apps.
    HiddenByOverride,
    /// The namespace is public. Names: the apps that are known to read it.
    PublicReach,
    /// Secret keys that were given a plain value, which is sealed.
    KeptSecret,
    BecomesSecret,
    NoLongerSecret,
    /// New plain keys whose names suggest a password or token.
    LooksLikeSecret,
    StraySpace,
    /// Names: for each key, the character.
    InvisibleCharacter,
    /// Deleted keys. Names: for each, a key whose value refers to it.
    DanglingReference,
    /// On Apollo: keys that others have edited and the change lacks. A submit is refused until it includes them.
    Unreleased,
};

template<>
struct EnumNames<FindingKind> {
    static constexpr std::array<std::string_view, 20> values{
        "lost-keys",          "inherited-keys", "exposed-secrets",     "case-twin",          "unparsable",
        "hidden-by-gray",     "leaves-gray",    "joins-gray",          "gray-audience",      "fallback",
        "hidden-by-override", "public-reach",   "kept-secret",         "becomes-secret",     "no-longer-secret",
        "looks-like-secret",  "stray-space",    "invisible-character", "dangling-reference", "unreleased"};
};

/// Whether findings of that kind can need consent.
constexpr bool takesConsent(FindingKind kind)
{
    return kind <= FindingKind::Unparsable;
}

/// A consequence of a change that its diff does not show. It never holds a value, apart from its remedy.
struct Finding {
    FindingKind kind = FindingKind::LostKeys;
    /// Of the set that causes it.
    Address address{};
    /// Empty for a caller who may not view the source. A reply may have only the first.
    std::vector<std::string> keys{};
    std::vector<std::string> names{};
    std::optional<Address> source{};
    /// How many keys it is about, whether or not they are listed.
    std::size_t count = 0;
    bool needsConsent = false;
    /// If it needs consent: a digest of its kind, address and keys.
    std::string id{};
    /// Only in a preview: entries that would end the finding if the set had them too.
    std::vector<Entry> remedy{};

    bool operator==(const Finding &) const = default;
};

/// With its count and, if its kind takes consent, its id and the need for it.
Finding makeFinding(FindingKind kind, const Address &address, std::vector<std::string> keys,
                    std::vector<std::string> names = {}, std::optional<Address> source = {});

/// One or two sentences of plain text that name the namespace and the first few keys, and no option or button.
QString describeFinding(const Finding &finding);

/// Adds the finding's remedy to its set, under a new id.
Change withRemedy(Change change, const Finding &finding);

/// What a caller agrees to. It is in neither plans nor fingerprints.
class Consent {
public:
    /// Reads what toString() writes: KIND or KIND:DIGEST, separated by commas, or "automatic".
    static Result<Consent> parse(std::string_view text);
    /// To exactly these findings, as they were shown: one more key needs consent again.
    static Consent to(std::span<const Finding> findings);
    /// To everything, for a way in that has no step at which to ask. The audit log says so.
    static Consent automatic();

    /// To every finding of that kind.
    void add(FindingKind kind);
    void add(const Consent &other);
    bool isAutomatic() const { return m_isAutomatic; }
    /// Those of a change's findings that need consent and lack it.
    std::vector<Finding> lacking(std::span<const Finding> findings) const;
    std::string toString() const;

    bool operator==(const Consent &) const = default;

private:
    /// Each with the digest of its findings, or with none for any.
    std::vector<std::pair<FindingKind, std::string>> m_kinds;
    bool m_isAutomatic = false;
};

/// Fails unless there are none. The error names their kinds, and has them as Error::findings.
Result<> refuseWithoutConsent(std::vector<Finding> lacking);

} // namespace leto
