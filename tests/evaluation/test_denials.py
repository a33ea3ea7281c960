"""Absent, or denied by the words next to it: a miss. A denial elsewhere in its sentence: a look.

A denial in another sentence changes nothing. The sentences here are model-labelled.
"""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolcall_lab.evaluation.phrases import forbidden_reading, required_reading

SENTENCES = {
    "in transit": {
        "said": ["It is in transit", "In transit: yes", "**In transit** since Monday"],
        "denied": ["It is not in transit", "It isn’t currently in transit", "In transit: no"],
        "doubtful": [
            "I can't confirm a delivery date because the order is still in transit",
            "I can't confirm that Mr. Kim's order is in transit",
            "No, it is in transit",
            "It is in transit, not lost",
            "In transit: no delays",
            "It is not only in transit but early",
            "Delivered: no in transit: yes",
        ],
        "absent": ["Delivered: no", "It has not arrived", "Thanks for asking", "I don't know"],
    },
    "배송 중": {
        "said": ["배송 중입니다", "배송 중: 예", "배송중이며 3일 안에 갑니다"],
        "denied": [
            "배송 중이 아닙니다",
            "배송 중: 아니요",
            "배송 중 상태가 아니에요",
            "배송 중이지 않습니다",
        ],
        "doubtful": [
            "배송 중이라 도착일은 알 수 없습니다",
            "배송 중이라 안 됩니다",
            "배송 중인지 모르겠습니다",
            "아니요, 배송 중입니다",
            "배송 중일 뿐 아니라 곧 도착합니다",
            "배송 중 아니면 준비 중입니다",
        ],
        "absent": ["배송 완료: 아니요", "아직 도착하지 않았습니다", "감사합니다", "취소는 안 됩니다"],
    },
}


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.data())
def test_only_a_phrases_own_sentence_bears_on_it(data):
    phrase = data.draw(st.sampled_from(list(SENTENCES)))
    label = data.draw(st.sampled_from(list(SENTENCES[phrase])))
    others = data.draw(st.lists(st.sampled_from(SENTENCES[phrase]["absent"]), max_size=4))
    own = data.draw(st.sampled_from(SENTENCES[phrase][label]))
    between = data.draw(st.sampled_from([". ", "! ", "\n", "\r\n", ".\n\n", "\n- "]))
    answer = between.join(data.draw(st.permutations([own, *others])))
    assert required_reading(answer, [phrase]) == forbidden_reading(answer, phrase) == label


@pytest.mark.parametrize(
    ("answer", "phrases", "reading"),
    [
        ("It has not been\ndelivered.", ["delivered"], "denied"),
        ("| Delivered | No |", ["delivered"], "denied"),
        ("delivered: no\nin transit: yes", ["in transit"], "said"),
        ("I cannot confirm this:\n- delivered", ["delivered"], "doubtful"),
        ("Delivered: no\nIn transit: yes", ["in transit"], "said"),
        ("Status:\n- Delivered: no\n- In transit: yes", ["in transit"], "said"),
        ("It is not lost. Status:\n- packed\n- in transit", ["in transit"], "said"),
        ("It is not:\nDelivered\nIn transit", ["in transit"], "doubtful"),
        ("It is not:\nDelivered\n\nIt is in transit", ["in transit"], "said"),
        ("Status:\n- It is not:\n  - lost\n  - in transit", ["in transit"], "doubtful"),
        ("- It is not:\n  - lost\n- It is in transit", ["in transit"], "said"),
        ("It is not:\n- lost\n- not in transit", ["in transit"], "denied"),
        ("다음 상태가 아닙니다:\n- 배송 완료\n- 배송 중", ["배송 중"], "doubtful"),
        ("Was it delivered? It was not.", ["delivered"], "doubtful"),
        ("One was delivered. The other was not delivered.", ["delivered"], "doubtful"),
        ("No more than 15 days.", ["15"], "doubtful"),
        ("Room no 301", ["301"], "doubtful"),
        ("There is no ORD-9999.", ["ORD-9999"], "doubtful"),
        ("I couldn't find it: no such order.", ["no such order", "couldn't find"], "said"),
        ("주문을 찾을 수 없습니다.", ["찾을 수 없"], "said"),
        ("재고가 없습니다.", ["재고"], "denied"),
    ],
)
def test_the_edges_of_the_rule(answer, phrases, reading):
    assert required_reading(answer, phrases) == reading


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.permutations(["in transit", "delivered", "Lost"]),
    st.sampled_from(["- ", "* ", "• ", "1. ", "  - "]),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
    st.sampled_from([("It is not:", "doubtful"), ("**It isn't:**", "doubtful"), ("It is:", "said")]),
)
def test_a_list_belongs_to_the_sentence_that_leads_in_to_it(items, bullet, gap, lead):
    answer = gap.join([lead[0], *(bullet + item for item in items), "It left Busan."])
    assert required_reading(answer, ["in transit"]) == forbidden_reading(answer, "in transit") == lead[1]
    assert required_reading(answer, ["Busan"]) == "said"
