# Why the database could not be used
read_only:
  en: Progress cannot be saved because the data folder or database is not writable.
  ko: 데이터 폴더나 데이터베이스에 쓸 수 없어 진행 상황을 저장하지 못했습니다.
disk_full:
  en: Progress cannot be saved because the disk is full or failing. Free some space and try again.
  ko: 디스크가 가득 찼거나 이상이 있어 진행 상황을 저장하지 못했습니다. 공간을 확보한 뒤 다시 시도하세요.
damaged:
  en: The database is damaged and has been left as it is. Restore a backup, or move the file away to start afresh.
  ko: 데이터베이스가 손상되어 그대로 두었습니다. 백업을 복원하거나, 파일을 다른 곳으로 옮기고 새로 시작하세요.
unreachable:
  en: The database server is down or refused the connection.
  ko: 데이터베이스 서버가 꺼져 있거나 연결을 거부했습니다.
busy:
  en: The database is busy. Try again in a moment.
  ko: 데이터베이스가 사용 중입니다. 잠시 후 다시 시도하세요.
newer_release:
  en: The database was written by a newer release of Toolcall Lab. Upgrade to open it.
  ko: 더 새로운 버전의 Toolcall Lab에서 만든 데이터베이스입니다. 업그레이드한 뒤 여세요.
bad_url:
  en: DATABASE_URL must look like postgresql://user:password@host/database or sqlite:///file. Write an @ in the password as %40.
  ko: DATABASE_URL은 postgresql://user:password@host/database 또는 sqlite:///file 형식이어야 합니다. 비밀번호에 든 @는 %40으로 적으세요.
no_driver:
  en: PostgreSQL needs a driver that is not installed. Install psycopg[binary] with pip.
  ko: PostgreSQL 드라이버가 설치되어 있지 않습니다. pip로 psycopg[binary] 패키지를 설치하세요.
failed:
  en: The database reported an error.
  ko: 데이터베이스에서 오류가 발생했습니다.

# Why a request was refused
bad_text:
  en: The text is empty or holds a character that cannot be saved.
  ko: 내용이 비어 있거나 저장할 수 없는 문자가 들어 있습니다.
too_long:
  en: This is too long to save. The limit is {limit:,}.
  ko: 너무 길어서 저장할 수 없습니다. 한도는 {limit:,}입니다.
no_class:
  en: No class is open.
  ko: 열려 있는 수업이 없습니다.
not_joined:
  en: Join the class first.
  ko: 먼저 수업에 참여하세요.
not_instructor:
  en: Only the instructor can do this.
  ko: 강사만 사용할 수 있는 기능입니다.
wrong_class_code:
  en: That is not the class code.
  ko: 수업 코드가 맞지 않습니다.
wrong_passcode:
  en: That is not the instructor passcode.
  ko: 강사 암호가 맞지 않습니다.
wrong_transfer_code:
  en: That transfer code is wrong, or a newer one has replaced it.
  ko: 이어 하기 코드가 맞지 않거나 새 코드로 바뀌었습니다.
too_many_guesses:
  en: Too many wrong codes. Try again in {seconds} s.
  ko: 코드를 너무 여러 번 틀렸습니다. {seconds}초 뒤에 다시 시도하세요.
short_passcode:
  en: The instructor passcode needs at least {limit} characters, not counting spaces and hyphens.
  ko: 강사 암호는 공백과 하이픈을 빼고 {limit}자 이상이어야 합니다.
bad_nickname:
  en: A nickname has 1 to {limit} characters, and no control or invisible ones.
  ko: 닉네임은 1자 이상 {limit}자 이하로 입력하세요. 제어 문자나 보이지 않는 문자는 쓸 수 없습니다.
nickname_taken:
  en: Someone in the class has that nickname. Choose another, or use your transfer code if it is you.
  ko: 이미 사용 중인 닉네임입니다. 다른 닉네임을 고르거나, 본인이라면 이어 하기 코드를 입력하세요.
course_full:
  en: This course keeps the work of {limit:,} learners and has no room for more, so yours is not saved. Tell its host.
  ko: 이 과정은 학습자 {limit:,}명의 기록을 보관하고 있어 더 저장할 수 없습니다. 운영자에게 알려 주세요.
drafts_full:
  en: This draft is not saved, because your drafts together would pass {limit} KB. Shorten one.
  ko: 초안을 모두 합치면 {limit} KB를 넘어 이 초안은 저장하지 않았습니다. 초안 하나를 줄이세요.
class_full:
  en: The class is full. It holds {limit} learners.
  ko: 수업 정원({limit}명)이 다 찼습니다.
learner_budget:
  en: This call needs up to {needed:,} tokens, and you have {left:,} left.
  ko: 이 호출에는 최대 {needed:,}토큰이 필요한데 내 예산은 {left:,}토큰 남았습니다.
class_budget:
  en: This call needs up to {needed:,} tokens, and the class has {left:,} left.
  ko: 이 호출에는 최대 {needed:,}토큰이 필요한데 수업 예산은 {left:,}토큰 남았습니다.
