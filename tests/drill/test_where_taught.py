"""Each fault's link lands on a section that shows the fault and says what to do, in both languages."""

import pytest

from toolcall_lab.course.lessons import load_lessons, walk
from toolcall_lab.drill.faults import FAULTS
from toolcall_lab.text import LANGUAGES

# The run or listing that shows the fault, and the words that teach it, in English and in Korean.
TAUGHT = {
    "one-call": ("one_round", "its own reply included", "대화 기록"),
    "parallel-calls": ("you-break-the-pairs", "Every call needs exactly one result", "결과가 정확히 하나씩"),
    "text-with-call": ("bound-text-and-calls", "is not the answer yet", "아직 답변이"),
    "unknown-tool": ("unknown-tool", "a made-up tool name", "없는 도구를 요청하면"),
    "invalid-arguments": ("named-errors", "breaks the schema", "`invalid_arguments`"),
    "broken-json": ("broken-json", "arguments that are not JSON", "JSON이 아닌"),
    "tool-raises": ("tool-raises", "Any other exception", "예외"),
    "cut-off-call": ("cut-off-call", "read the stop reason before you run", "`finish_reason: length`"),
    "dropped-stream": ("stream-breaks-off", "no stop reason at all", "종료 이유가 아예 없습니다"),
    "cut-off-answer": ("cut-off-answer", "Never print half an answer", "잘린 답변을 완성된 것처럼"),
    "refusal": ("refusal", "the model's refusal", "모델의 거절"),
    "empty-answer": ("says-nothing", "no text and no call", "텍스트도 호출도 없는"),
    "endless-loop": ("Budget", "before every model call", "예산"),
    "rate-limited": ("rate-limited", "`Retry-After`", "`Retry-After`"),
    "overloaded": ("server-overloaded", "pause and send the same request", "쉬었다가 같은 요청을"),
    "context-full": ("window-full", "the same request again cannot help", "다시 보내 봐야 소용없습니다"),
    "long-history": ("last-three-messages", "Cut at a question", "질문이 시작되는 곳에서"),
    "reused-id": ("same-id-again", "because you have met its ID", "전에 본 ID라고"),
    "reasoning": ("with-reasoning", "Append the message that you got", "`signature`"),
}


def section(lesson, number):
    """Its words, and the names in its blocks."""
    marks = [*lesson.sections, (len(lesson.blocks), 0)]
    (first, start), (last, end) = marks[number - 1], marks[number]
    blocks = lesson.blocks[first:last]
    texts = [block.text for block in walk(blocks)] + [each.text[:end] for each in lesson.blocks[last:][:1]]
    return " ".join(" ".join(texts)[start:].split()), {name for each in walk(blocks) for name in each.names}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", FAULTS)
def test_the_linked_section_teaches_the_fault_and_its_neighbours_do_not(name, language):
    lesson, (shown, *phrases) = load_lessons(language)[FAULTS[name].lesson], TAUGHT[name]
    sections = {number: section(lesson, number) for number in range(1, len(lesson.sections) + 1)}
    phrase = phrases[LANGUAGES.index(language)]
    teaching = [number for number, (words, names) in sections.items() if shown in names and phrase in words]
    assert teaching == [FAULTS[name].section]
