#include "app/cli/finding_printer.h"

#include "app/cli/change_printer.h"
#include "core/formats/plan/model_json.h"
#include "core/model/change/finding_kinds.h"

namespace leto::cli {

void printFindings(Output &output, std::span<const Finding> findings)
{
    for (const Finding &finding : findings) {
        output.line(output.toned(finding.needsConsent ? Tone::Delete : Tone::Update, nameOf(finding.kind)) + ": "
                    + toUtf8(describeFinding(finding)));
        if (finding.kind == FindingKind::LooksLikeSecret)
            output.line(
                fill(QObject::tr("To seal one, run: letoctl set %1 KEY --secret"), finding.address.toShortString()));
        if (finding.kind != FindingKind::Unreleased)
            continue;
        for (const Entry &entry : finding.remedy)
            printEntry(output, entry);
        output.line(QObject::tr("To release them too, add --include-unreleased."));
    }
}

void writeFindings(JsonWriter &json, std::span<const Finding> findings)
{
    json.key("findings").beginArray();
    for (const Finding &finding : findings)
        writeJson(json, finding);
    json.endArray();
}

QString describeWaysOn(std::span<const Finding> lacking)
{
    QStringList ways{fill(QObject::tr("To consent, add: --accept %1"), kindsOf(lacking).join(u','))};
    for (const Finding &finding : lacking) {
        if (finding.kind == FindingKind::LostKeys && finding.source)
            ways.append(QObject::tr("To keep those keys instead, make the change with: --copy-default"));
        if (finding.kind == FindingKind::InheritedKeys)
            ways.append(fill(QObject::tr("Or choose another name, or first run: letoctl link %1"),
                             finding.address.toShortString()));
    }
    ways.removeDuplicates();
    return ways.join(u'\n');
}

} // namespace leto::cli
