no_such_lesson:
  en: "There is no lesson {slug}. Choose from: {slugs}"
  ko: "{slug} 레슨은 없습니다. 다음 중에서 고르세요: {slugs}"
taken:
  en: "Nothing was written, because this is there already: {paths}. Name another folder."
  ko: "이미 있는 파일이 있어 아무것도 쓰지 않았습니다: {paths}. 다른 폴더를 지정하세요."
next:
  en: "The steps to run it are at the top of {path}."
  ko: "실행 방법은 {path} 맨 위에 있습니다."
check_it:
  en: "To check your answer: toolcall-lab check {slug} {slug}-exercise.py"
  ko: "답 확인: toolcall-lab check {slug} {slug}-exercise.py"
no_code: {en: "The lesson {slug} has no script and no exercise.", ko: "{slug} 레슨에는 스크립트도 실습도 없습니다."}
