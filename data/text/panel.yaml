source_scripted: {en: Scripted, ko: 대본}
source_recorded: {en: "Recorded: {model}", ko: "녹화: {model}"}
source_live: {en: "Live: {model}", ko: "실제 모델: {model}"}
source_played: {en: Played by you, ko: 직접 모델 역할}
loop_manual: {en: Manual loop, ko: 수동 루프}
loop_prebuilt: {en: Prebuilt agent, ko: 기본 제공 에이전트}
bare: {en: bare, ko: 안전장치 없음}
ended: {en: Ended, ko: 종료}
handover: {en: the model has stopped; your code runs, ko: 모델은 여기서 멈춥니다. 이제 내 코드 차례입니다}
