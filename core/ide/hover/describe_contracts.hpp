#pragma once

#include "core/model/contracts.hpp"
#include "core/syntax/rich_text.hpp"

namespace opengdd {

// These two go on from a name's title.
void describe_contract(const Contract& contract, RichText& text);
void describe_contract_value(const ContractValue& value, RichText& text);

void describe_contract_question(const ContractQuestion& question, RichText& text);

}  // namespace opengdd
