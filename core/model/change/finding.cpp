#include "core/model/change/finding.h"

#include "core/model/change/digest.h"
#include "core/model/change/finding_kinds.h"

#include <algorithm>

namespace leto {
namespace {

constexpr std::string_view AutomaticConsent = "automatic";

std::string digestOfKind(FindingKind kind, std::span<const Finding> findings)
{
    std::string ids;
    for (const Finding &finding : findings) {
        if (finding.needsConsent && finding.kind == kind)
            ids += finding.id;
    }
    return digest(ids);
}

} // namespace

Finding makeFinding(FindingKind kind, const Address &address, std::vector<std::string> keys,
                    std::vector<std::string> names, std::optional<Address> source)
{
    Finding finding{kind, address, std::move(keys), std::move(names), std::move(source)};
    finding.count = finding.keys.size();
    finding.needsConsent = takesConsent(kind);
    if (!finding.needsConsent)
        return finding;
    std::string content = std::string(nameOf(kind)) + ' ' + folded(address.toString());
    for (const std::string &key : finding.keys)
        content.append(1, '\0').append(key);
    finding.id = digest(content);
    return finding;
}

Change withRemedy(Change change, const Finding &finding)
{
    const auto set = std::ranges::find(change.sets, finding.address, &ItemChangeSet::address);
    if (set != change.sets.end())
        set->entries.insert(set->entries.end(), finding.remedy.begin(), finding.remedy.end());
    change.id = newId();
    return change;
}

Result<Consent> Consent::parse(std::string_view text)
{
    Consent consent;
    for (const QString &part : toQString(text).split(u',', Qt::SkipEmptyParts)) {
        const std::string word = toUtf8(part.section(u':', 0, 0).trimmed());
        if (const auto kind = fromName<FindingKind>(word); kind && takesConsent(*kind)) {
            consent.m_kinds.emplace_back(*kind, toUtf8(part.section(u':', 1)));
        } else if (word == AutomaticConsent) {
            consent.m_isAutomatic = true;
        } else {
            QStringList kinds;
            for (auto known = FindingKind{}; takesConsent(known); known = FindingKind(static_cast<int>(known) + 1))
                kinds.append(toQString(nameOf(known)));
            return fail(ErrorKind::Invalid, QObject::tr("%1 is not a finding that needs consent. Those are: %2"),
                        inQuotes(word), kinds.join(u", "));
        }
    }
    return consent;
}

Consent Consent::to(std::span<const Finding> findings)
{
    Consent consent;
    for (const Finding &finding : findings) {
        const auto isOfKind = [&](const auto &given) { return given.first == finding.kind; };
        if (finding.needsConsent && std::ranges::none_of(consent.m_kinds, isOfKind))
            consent.m_kinds.emplace_back(finding.kind, digestOfKind(finding.kind, findings));
    }
    return consent;
}

Consent Consent::automatic()
{
    Consent consent;
    consent.m_isAutomatic = true;
    return consent;
}

void Consent::add(FindingKind kind)
{
    m_kinds.emplace_back(kind, std::string());
}

void Consent::add(const Consent &other)
{
    m_kinds.insert(m_kinds.end(), other.m_kinds.begin(), other.m_kinds.end());
    m_isAutomatic = m_isAutomatic || other.m_isAutomatic;
}

std::vector<Finding> Consent::lacking(std::span<const Finding> findings) const
{
    std::array<bool, EnumNames<FindingKind>::values.size()> isGiven{};
    for (const auto &[kind, shown] : m_kinds) {
        if (shown.empty() || shown == digestOfKind(kind, findings))
            isGiven.at(static_cast<std::size_t>(kind)) = true;
    }
    std::vector<Finding> rest;
    std::ranges::copy_if(findings, std::back_inserter(rest), [&](const Finding &finding) {
        return finding.needsConsent && !m_isAutomatic && !isGiven.at(static_cast<std::size_t>(finding.kind));
    });
    return rest;
}

std::string Consent::toString() const
{
    std::string text(m_isAutomatic ? AutomaticConsent : "");
    for (const auto &[kind, shown] : m_kinds)
        text.append(text.empty() ? "" : ",").append(nameOf(kind)).append(shown.empty() ? "" : ":").append(shown);
    return text;
}

Result<> refuseWithoutConsent(std::vector<Finding> lacking)
{
    if (lacking.empty())
        return {};
    Failure failure = fail(ErrorKind::Invalid, QObject::tr("Nothing was written: the change needs consent to %1. %2"),
                           kindsOf(lacking).join(u", "), describeFinding(lacking.front()));
    failure.value().findings = std::make_shared<const std::vector<Finding>>(std::move(lacking));
    return failure;
}

} // namespace leto
