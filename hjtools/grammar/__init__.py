"""Facts of Japanese and of UniDic that every period and filter shares."""
