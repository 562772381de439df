#include "core/model/change/finding.h"

// The one wording of each finding.

namespace leto {
namespace {

constexpr std::size_t KeysInFinding = 8;

/// The first few keys, each with its name if `pair` says how to join the two.
QString listKeys(const Finding &finding, const QString &pair = {})
{
    if (finding.keys.empty())
        return fill(QObject::tr("%1 that you may not view"), finding.count);
    QStringList parts;
    for (std::size_t i = 0; i < std::min(finding.keys.size(), KeysInFinding); ++i) {
        const QString key = inQuotes(finding.keys[i]);
        parts.append(pair.isEmpty() || i >= finding.names.size() ? key : fill(pair, key, inQuotes(finding.names[i])));
    }
    return fewOf(parts, KeysInFinding, finding.count);
}

QString listNames(const Finding &finding)
{
    constexpr std::size_t Named = 12;
    QStringList names;
    for (const std::string &name : finding.names)
        names.append(printable(name));
    return fewOf(names, Named);
}

} // namespace

QString describeFinding(const Finding &finding)
{
    const std::string address = finding.address.toShortString();
    const std::string source = finding.source ? finding.source->toShortString() : std::string();
    const auto withKeys = [&](const QString &pattern) { return fill(pattern, address, listKeys(finding)); };
    switch (finding.kind) {
    case FindingKind::LostKeys:
        if (finding.source)
            return fill(QObject::tr("The clients of %1 stop reading %2, and lose these keys: %3."),
                        finding.names.empty() ? printable(address) : listNames(finding), source, listKeys(finding));
        if (finding.names.empty())
            return withKeys(QObject::tr("Any other app that reads %1 loses these keys: %2."));
        return fill(QObject::tr("%1, and any other app that reads %2, lose these keys: %3."), listNames(finding),
                    address, listKeys(finding));
    case FindingKind::InheritedKeys:
        if (finding.count == 0)
            return fill(QObject::tr("%1 overrides the public %2: its clients also get the keys released there."),
                        address, source);
        return fill(QObject::tr("%1 overrides the public %2: its clients also get these keys from there: %3."), address,
                    source, listKeys(finding));
    case FindingKind::ExposedSecrets:
        return withKeys(QObject::tr("The clients of every app can then read these secrets of %1: %2."));
    case FindingKind::CaseTwin:
        return fill(QObject::tr("Keys of %1 differ only by letter case: %2. Some clients, such as Apollo's for .NET, "
                                "stop updating on such a pair."),
                    address, listKeys(finding, QObject::tr("%1 and %2")));
    case FindingKind::Unparsable:
        if (finding.keys.empty())
            return fill(QObject::tr("Clients cannot parse %1."), address);
        return withKeys(QObject::tr("Clients cannot parse %1 at %2. A placeholder such as @name@ must be filled in or "
                                    "quoted."));
    case FindingKind::HiddenByGray:
        return fill(QObject::tr("These keys of %1 are hidden by its gray change, whose clients (%2) keep their gray "
                                "values: %3."),
                    address, listNames(finding), listKeys(finding));
    case FindingKind::LeavesGray:
        return withKeys(QObject::tr("These keys leave the gray change of %1, and no client gets their gray values any "
                                    "more: %2."));
    case FindingKind::JoinsGray:
        return withKeys(QObject::tr("The edits join the gray change of %1, so its clients also get: %2."));
    case FindingKind::GrayAudience:
        return fill(QObject::tr("Until now the gray change of %1 went to: %2."), address, listNames(finding));
    case FindingKind::Fallback:
        return fill(QObject::tr("The clients of %1 then get these keys from %2: %3."), address, source,
                    listKeys(finding));
    case FindingKind::HiddenByOverride:
        return fill(QObject::tr("These keys of %1 are overridden by %2, whose clients keep their own values: %3."),
                    address, listNames(finding), listKeys(finding));
    case FindingKind::PublicReach:
        if (finding.names.empty())
            return fill(QObject::tr("%1 is public: this reaches every app that reads it."), address);
        return fill(QObject::tr("%1 is public: this reaches %2, and any other app that reads it."), address,
                    listNames(finding));
    case FindingKind::KeptSecret:
        return withKeys(QObject::tr("These keys of %1 are secret, here or elsewhere, so their values are sealed: %2."));
    case FindingKind::BecomesSecret:
        return withKeys(QObject::tr("Becoming secret in %1: %2. Their earlier values are sealed in the store too. "
                                    "Older backups, plans and exports still hold them, so consider changing them."));
    case FindingKind::NoLongerSecret:
        return withKeys(QObject::tr("No longer secret in %1: %2. Whoever may view the namespace can read the values."));
    case FindingKind::LooksLikeSecret:
        return withKeys(QObject::tr("These keys of %1 look like passwords or tokens, and are not secret: %2."));
    case FindingKind::StraySpace:
        return withKeys(QObject::tr("In %1, these keys or their values start or end with white space: %2."));
    case FindingKind::InvisibleCharacter:
        return fill(QObject::tr("In %1, these keys or their values hold an invisible character: %2."), address,
                    listKeys(finding, QStringLiteral("%1 (%2)")));
    case FindingKind::DanglingReference:
        return fill(QObject::tr("In %1, other keys still refer to these deleted ones: %2."), address,
                    listKeys(finding, QObject::tr("%1 (in %2)")));
    case FindingKind::Unreleased:
        break;
    }
    return withKeys(QObject::tr("Others have unreleased edits in %1, and Apollo would release them with yours: %2."));
}

} // namespace leto
