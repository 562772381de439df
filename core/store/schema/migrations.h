#pragma once

#include <string_view>
#include <vector>

/// Migration N takes a store from version N-1 to N. A released one is never edited.
namespace leto::migration {

/// String literals, in SQLite's dialect.
using Statements = std::vector<std::string_view>;

Statements forReleases();
Statements forAccounts();
Statements forSharing();
Statements forDelivery();
Statements forOpenApi();
Statements forSecrets();
Statements forGuards();
Statements forNodes();
/// findSecretKeys() completes it.
Statements forFindings();
/// recountDocuments() completes it.
Statements forDocuments();
/// addChecksums() completes it.
Statements forChecksums();
/// recordPastChanges() completes it.
Statements forActivity();
Statements forCompanies();

} // namespace leto::migration
