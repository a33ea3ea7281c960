# With no class
none_title: {en: No class is open, ko: 열려 있는 수업이 없습니다}
none_lead: {en: "To teach a room from this computer, start the app like this:", ko: 이 컴퓨터로 수업을 하려면 앱을 이렇게 시작하세요.}
none_about:
  en: It prints a join link and an instructor passcode. Learners need only a browser on the same network, with no accounts, keys or internet.
  ko: 참여 링크와 강사 암호가 터미널에 나옵니다. 학습자는 같은 네트워크의 브라우저만 있으면 되고 계정, 키, 인터넷은 필요 없습니다.

# A learner
join_title: {en: Join the class, ko: 수업 참여}
join_lead: {en: "The instructor sees your nickname, your answers and how far you are.", ko: "강사에게는 닉네임과 고른 답, 진도가 보입니다."}
code: {en: Class code, ko: 수업 코드}
nickname: {en: Nickname, ko: 닉네임}
join: {en: Join, ko: 참여하기}
joined_title: {en: "You are in, {nickname}", ko: "{nickname} 님, 환영합니다"}
joined_lead: {en: "Work at your own pace. When the instructor invites you to a page, a banner appears.", ko: 각자 속도에 맞춰 진행하세요. 강사가 초대하면 화면 아래에 알림이 뜹니다.}
no_model: {en: This class shares no live model. Every lesson works without one., ko: 이 수업은 실제 모델을 공유하지 않습니다. 모든 레슨은 실제 모델 없이도 진행할 수 있습니다.}
model: {en: "The class's live model: {model}", ko: "수업용 실제 모델: {model}"}
own_budget: {en: "Your budget: {left:,} of {limit:,} tokens left", ko: "내 예산: {limit:,}토큰 중 {left:,}토큰 남음"}
class_budget: {en: "The whole class: {left:,} of {limit:,} tokens left", ko: "수업 전체 예산: {limit:,}토큰 중 {left:,}토큰 남음"}
too_few: {en: too few for a call, ko: 호출하기에는 부족}
own_budget_gone:
  en: "Your own budget has {left:,} tokens left, and a call to the live model needs at least {needed:,}."
  ko: "내 예산은 {left:,}토큰 남았는데, 실제 모델을 한 번 호출하려면 {needed:,}토큰 이상이 필요합니다."
class_budget_gone:
  en: "The whole class's budget has {left:,} tokens left, and a call to the live model needs at least {needed:,}."
  ko: "수업 전체 예산은 {left:,}토큰 남았는데, 실제 모델을 한 번 호출하려면 {needed:,}토큰 이상이 필요합니다."
without_budget:
  en: Scripted runs go on, and you can play the model yourself.
  ko: 대본 실행은 계속할 수 있고, 모델 역할을 직접 맡아 볼 수도 있습니다.
ok: {en: OK, ko: 확인}
invitation: {en: "The instructor invites you to “{page}”", ko: "강사가 “{page}” 화면으로 초대했습니다"}
accept: {en: Go there, ko: 이동하기}
decline: {en: Not now, ko: 나중에}
held: {en: The instructor is holding the answer until everyone has chosen., ko: 모두 고를 때까지 강사가 정답을 가려 두었습니다.}
held_back: {en: The lesson goes on after the instructor reveals the answer., ko: 강사가 정답을 공개하면 다음 내용이 열립니다.}
vote_first: {en: The class is voting, ko: 지금 투표 중입니다}
vote_first_lead: {en: "This page could give the answer away. It opens as soon as you have voted.", ko: 이 화면에서 정답을 미리 보게 될 수 있습니다. 투표하면 바로 열립니다.}
run_waits: {en: This run waits while the class votes., ko: 투표가 진행되는 동안에는 실행할 수 없습니다.}

transfer: {en: Continue in another browser, ko: 다른 브라우저에서 이어 하기}
transfer_about:
  en: |
    Make a code in the browser that has your work, and enter it on this page in the other one. Both then share one record, and your seat in the class. Where both had a draft, you see the first browser's; going back returns the other.

    Whoever has the code can work as you. A new code cuts off every other browser that came by a code.
  ko: |
    지금까지 쓰던 브라우저에서 코드를 만든 뒤, 새 브라우저에서 이 페이지를 열고 입력하세요. 그러면 두 브라우저가 학습 기록과 수업 자리를 함께 씁니다. 양쪽에 작성 중인 코드가 있으면 쓰던 브라우저의 것이 보이고, 다른 쪽은 원래 기록으로 돌아가면 다시 볼 수 있습니다.

    코드를 아는 사람은 누구나 내 기록을 쓸 수 있습니다. 새 코드를 만들면 코드로 들어온 다른 브라우저는 모두 연결이 끊깁니다.
transfer_make: {en: Make a transfer code, ko: 이어 하기 코드 만들기}
transfer_code: {en: Transfer code from your other browser, ko: 다른 브라우저에서 만든 이어 하기 코드}
transfer_use: {en: Continue here, ko: 여기서 이어 하기}
transfer_undo: {en: Go back to this browser's own progress, ko: 이 브라우저의 원래 기록으로 돌아가기}
transferred: {en: Your progress is here., ko: 진행 상황을 가져왔습니다.}
transfer_undone: {en: This browser has its own progress again., ko: 이 브라우저의 원래 기록으로 돌아왔습니다.}

# The instructor
sign_in_title: {en: I am the instructor, ko: 강사 로그인}
passcode: {en: Instructor passcode, ko: 강사 암호}
passcode_where: {en: It was printed in the terminal when the class was created., ko: 수업을 처음 열 때 터미널에 나온 암호입니다.}
sign_in: {en: Sign in, ko: 로그인}
sign_out: {en: Sign out, ko: 로그아웃}
view_link: {en: Join link, ko: 참여 링크}
view_roster: {en: Roster, ko: 학습 현황}
view_predictions: {en: Predictions, ko: 예측}
view_manage: {en: Manage, ko: 관리}
scan: {en: Scan to join, ko: 스캔해서 참여하세요}
qr_code: {en: The join link as a QR code, ko: 참여 링크 QR 코드}
or_open: {en: Or open, ko: 또는 이 주소로 접속}
members: {en: "{count} in the class", ko: "{count}명 참여 중"}
stuck: {en: Stuck on an exercise, ko: 실습에서 막힌 학습자}
stuck_rule: {en: "{count} or more failed checks, and not passed yet.", ko: "{count}번 이상 실패했고 아직 통과하지 못했습니다."}
nobody_stuck: {en: "Nobody. A learner appears here after {count} failed checks.", ko: "아직 없습니다. {count}번 실패하면 여기에 나타납니다."}
tries: {en: "{count} tries", ko: "{count}회 시도"}
link_to_send: {en: Link to send, ko: 보낼 링크}
by_lesson: {en: Who is on which lesson, ko: 레슨별 현재 위치}
green_is_done: {en: Green has completed that lesson. ✓ has passed its exercise., ko: 초록색은 그 레슨을 마친 학습자입니다. ✓는 실습을 통과했다는 뜻입니다.}
not_started: {en: No lesson opened yet, ko: 아직 시작하지 않음}
lesson: {en: Lesson, ko: 레슨}
question: {en: "Question {number}", ko: "문제 {number}"}
answered: {en: "{answered} of {members} answered", ko: "{members}명 중 {answered}명 선택"}
is_held: {en: answer held, ko: 정답 가림}
hold: {en: Hold the answer, ko: 정답 가리기}
split: {en: Show the split, ko: 분포 보기}
reveal: {en: Reveal, ko: 정답 공개}
clear: {en: Clear, ko: 해제}
clear_all: {en: "Clear all polls ({held} held, {revealed} revealed)", ko: "투표 모두 해제 (가림 {held}개, 공개 {revealed}개)"}
late: {en: "{count} after the reveal", ko: "공개 후 {count}명"}
course_length: {en: "The whole course: {count} lessons, about {hours} h {minutes} min.", ko: "전체 과정: 레슨 {count}개, 약 {hours}시간 {minutes}분"}
invite: {en: Invite everyone here, ko: 모두 이 화면으로 초대}
invited: {en: "Everyone is invited to “{page}”.", ko: "“{page}” 화면으로 모두 초대했습니다."}
withdraw: {en: Withdraw the invitation, ko: 초대 거두기}
export: {en: Export progress as CSV, ko: 진행 상황 CSV 내보내기}
remove_title: {en: Remove a learner, ko: 학습자 참여 취소}
remove: {en: Remove, ko: 참여 취소}
remove_about: {en: "This frees the seat and the nickname. They keep their work, and can join again.", ko: 자리와 닉네임이 비워집니다. 학습 기록은 남고 다시 참여할 수도 있습니다.}
delete_title: {en: Delete the class, ko: 수업 삭제}
delete_warning:
  en: "This deletes the class and every answer and draft of its learners ({count}), even from before they joined. It cannot be undone, so export the CSV first."
  ko: "수업과 함께 학습자 {count}명의 답과 코드가 모두 삭제됩니다. 참여하기 전의 기록도 포함됩니다. 되돌릴 수 없으니 먼저 CSV를 내보내세요."
delete: {en: Delete the class and all its work, ko: 수업과 모든 기록 삭제}

# The terminal
opened: {en: The class is open., ko: 수업을 열었습니다.}
resumed: {en: The class is open again., ko: 이전 수업을 다시 열었습니다.}
line_link: {en: "Join link: {link}", ko: "참여 링크: {link}"}
line_other_links: {en: "On this computer's other networks: {urls}", ko: "이 컴퓨터의 다른 네트워크 주소: {urls}"}
line_loopback: {en: "Only this computer can open that link.", ko: 이 링크는 이 컴퓨터에서만 열립니다.}
line_code: {en: "Class code: {code}", ko: "수업 코드: {code}"}
line_passcode: {en: "Instructor passcode: {passcode}", ko: "강사 암호: {passcode}"}
line_passcode_once: {en: "Write it down and keep it off the projector: it is shown only now.", ko: 지금 한 번만 표시됩니다. 적어 두고 프로젝터에는 띄우지 마세요.}
line_passcode_set: {en: "Instructor passcode: the one in TOOLCALL_LAB_PASSCODE", ko: "강사 암호: TOOLCALL_LAB_PASSCODE에 지정한 값"}
line_passcode_kept:
  en: "Instructor passcode: as before. If it is lost, set TOOLCALL_LAB_PASSCODE and start again."
  ko: "강사 암호: 이전과 같습니다. 잊었다면 TOOLCALL_LAB_PASSCODE를 지정하고 다시 시작하세요."
line_model:
  en: "Live model: {model}, with {learner:,} tokens for each learner and {whole:,} for the class, {slots} at a time"
  ko: "실제 모델: {model} (학습자당 {learner:,}토큰, 수업 전체 {whole:,}토큰, 동시 호출 {slots}개)"
line_no_model: {en: "Live model: not shared. To share one, set --learner-budget and --class-budget.", ko: "실제 모델: 공유하지 않습니다. 공유하려면 --learner-budget과 --class-budget을 지정하세요."}
line_next: {en: "Open the link, choose “I am the instructor”, and show that page to the room.", ko: 링크를 열어 “강사 로그인”을 한 뒤 그 화면을 학습자에게 보여 주세요.}
needs_class: {en: "{flag} needs --class.", ko: "{flag} 옵션은 --class와 함께 써야 합니다."}
bad_number: {en: "{flag} ({variable}) must be a whole number from {least} to {most:,}.", ko: "{flag}({variable}) 값은 {least} 이상 {most:,} 이하의 정수여야 합니다."}
both_budgets: {en: "To share the model, set both --learner-budget and --class-budget above 0.", ko: 모델을 공유하려면 --learner-budget과 --class-budget을 모두 0보다 크게 지정하세요.}
budget_without_model: {en: "A budget needs a model to share. Name one with --model or --local.", ko: 예산은 있지만 공유할 모델이 없습니다. --model이나 --local로 지정하세요.}
cannot_listen: {en: "Cannot listen on {address}, port {port}: {reason}. Choose another --port or --address.", ko: "{address}의 {port}번 포트를 열 수 없습니다({reason}). --port나 --address를 바꿔 보세요."}
removed:
  en: This browser is no longer in the class. The course still works. On the Class page, join again or enter your newest transfer code.
  ko: 이 브라우저는 더 이상 수업에 참여하고 있지 않습니다. 과정은 계속 이용할 수 있고, 수업 페이지에서 다시 참여하거나 최신 이어 하기 코드를 입력할 수 있습니다.
